package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Nothing;
import rioja.cluster.store.Store;
import rioja.packaging.Authority;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;
import rioja.transport.Transport;

/** Regions with a CA each, whose boards all have one name. */
class DistantPeersTest extends Rig {
  private static final BoardName NAME = new BoardName("c0/ctl0");
  private static final Duration AMPLE = Duration.ofSeconds(60);
  private static final Method<Nothing, Text> WHO = new Method<>("who/1", Nothing.class, Text.class);

  record Text(String text) {}

  private final AtomicInteger answered = new AtomicInteger();
  private Store store;

  @BeforeEach
  void connect() {
    startEtcd(1);
    store = store("shared");
  }

  @Test
  void namesakesAreToldApartByTheirAddresses() throws IOException {
    Transport north = board("north", "south", "west");
    BoardAddress south = listed(board("south", "north"));
    BoardAddress west = listed(board("west", "north"));

    // Calls that overlap, so that neither can take over the other's connection.
    List<CompletableFuture<Text>> calls =
        List.of(ask(north, south), ask(north, west), north.call(NAME, WHO, new Nothing(), AMPLE));

    assertThat(calls.stream().map(call -> call.join().text()))
        .containsExactly("south to c0/ctl0", "west to c0/ctl0", "north to c0/ctl0");
    assertThat(north.addressOf(new BoardName("c9/ctl0"))).isEmpty();
  }

  @Test
  void aCallNeedsTrustOnBothSidesTheRightNameAndAnAddress() throws IOException {
    Transport north = board("north", "south", "west");
    Transport wary = board("south");
    BoardAddress south = listed(wary);
    BoardAddress west = listed(board("west", "north"));

    assertThat(failure(ask(north, south))).isInstanceOf(NoAnswerException.class);
    assertThat(failure(ask(wary, west))).hasMessageContaining("not from this site's CA");
    assertThat(failure(ask(north, new BoardAddress(new BoardName("c1/ctl0"), west.address()))))
        .hasMessageContaining("is not that board");
    assertThat(failure(ask(north, new BoardAddress(NAME, "no port"))))
        .isInstanceOfSatisfying(
            RefusedException.class,
            refusal -> assertThat(refusal.reason()).isEqualTo(RefusedException.Reason.BAD_INPUT));
    assertThat(answered).hasValue(0);
  }

  private Transport board(String region, String... trusted) throws IOException {
    Path credentials = home.resolve(region);
    authority(region).issue(Purpose.BOARD, NAME, List.of(), Duration.ofDays(1), credentials);
    for (String other : trusted) {
      Files.writeString(
          credentials.resolve(Credentials.AUTHORITIES),
          Files.readString(authority(other).trustFile()),
          StandardOpenOption.APPEND);
    }
    Transport transport =
        own(new Transport(NAME, Optional.of(Credentials.in(credentials)), "127.0.0.1:0", ""));
    Handler<Nothing, Text> who =
        new Handler<>(
            WHO,
            (caller, nothing) -> {
              answered.incrementAndGet();
              return CompletableFuture.completedFuture(new Text(region + " to " + caller));
            });
    transport.bindResponder(() -> List.of(who));
    return transport;
  }

  private Authority authority(String region) {
    Path folder = home.resolve(region + "-ca");
    return Files.exists(folder) ? Authority.in(folder) : Authority.in(folder).init();
  }

  /** The boards take turns at one etcd, in which each stays only until it knows its address. */
  private BoardAddress listed(Transport board) {

    board.bindStore(store);
    eventually(() -> assertThat(board.addressOf(NAME)).isPresent());
    BoardAddress address = board.addressOf(NAME).orElseThrow();
    board.unbindStore(store);
    operator.delete("/rioja/peers/" + NAME);
    eventually(() -> assertThat(operator.list("/rioja/peers/")).isEmpty());
    return address;
  }

  private static CompletableFuture<Text> ask(Transport caller, BoardAddress callee) {
    return caller.call(callee, WHO, new Nothing(), AMPLE);
  }

  private static Throwable failure(CompletableFuture<?> call) {
    return catchThrowable(call::join).getCause();
  }
}
