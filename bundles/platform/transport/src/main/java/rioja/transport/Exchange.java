package rioja.transport;

import java.net.InetAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import rioja.cluster.peer.BoardAddress;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;

/** A board's connections to the others, in both directions. */
record Exchange(Listener listener, Dialer dialer, Directory directory) implements AutoCloseable {
  /**
   * Starts to listen.
   *
   * @param address empty if others dial what this board listens on
   */
  static Exchange open(
      BoardName board,
      Credentials credentials,
      Address listen,
      String address,
      Switchboard switchboard,
      Threads threads) {
    Optional<Address> stated = stated(listen, address);
    SSLContext tls = credentials.context(Purpose.BOARD);
    Listener listener = new Listener(listen, tls, credentials::shutsOut, switchboard, threads);
    Address own = stated.orElse(new Address(listen.host(), listener.port()));
    return new Exchange(
        listener, new Dialer(tls, listen, threads), new Directory(board, own, threads));
  }

  CompletableFuture<byte[]> send(BoardName board, String method, byte[] json, Duration deadline) {
    Directory.Presence at =
        directory
            .find(board)
            .orElseThrow(
                () ->
                    new RefusedException(
                        RefusedException.Reason.UNAVAILABLE, board + " has no known address"));
    return dialer.send(new Dialer.Callee(board, Optional.empty()), at, method, json, deadline);
  }

  CompletableFuture<byte[]> send(
      BoardAddress distant, String method, byte[] json, Duration deadline) {
    Address address;
    try {
      address = Address.parse(distant.address());
    } catch (IllegalArgumentException e) {
      throw new RefusedException(RefusedException.Reason.BAD_INPUT, String.valueOf(e.getMessage()));
    }
    return dialer.send(
        new Dialer.Callee(distant.board(), Optional.of(address)),
        new Directory.Presence(address, 0),
        method,
        json,
        deadline);
  }

  @Override
  public void close() {
    listener.close();
    dialer.close();
  }

  private static Optional<Address> stated(Address bound, String address) {
    if (!address.isEmpty()) {
      return Optional.of(Address.parse(address));
    }
    InetAddress host = bound.resolve().getAddress();
    if (host != null && host.isAnyLocalAddress()) {
      throw new IllegalArgumentException("to listen on every interface, set an address too");
    }
    return Optional.empty();
  }
}
