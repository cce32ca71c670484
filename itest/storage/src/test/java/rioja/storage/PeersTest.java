package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Nothing;
import rioja.cluster.peer.Peers;
import rioja.cluster.peer.Responder;
import rioja.cluster.store.Health;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Store;
import rioja.packaging.Authority;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Trust;
import rioja.transport.Transport;

/** Two transports on loopback, which find each other through etcd. */
class PeersTest extends Rig {
  private static final BoardName NEAR = new BoardName("c0/ctl0");
  private static final BoardName FAR = new BoardName("c1/ctl0");
  private static final Duration AMPLE = Duration.ofSeconds(60);
  private static final Method<Text, Text> GREET = new Method<>("greet/1", Text.class, Text.class);
  private static final Method<Text, Text> WORK = new Method<>("work/1", Text.class, Text.class);

  record Text(String text) {}

  record Longer(String text, int added) {}

  private final Set<BoardName> greeted = ConcurrentHashMap.newKeySet();
  private final Map<BoardName, Credentials> inUse = new HashMap<>();
  private Authority site;
  private Store store;
  private Transport near;
  private Transport far;

  @BeforeEach
  void startTwoBoards() throws IOException {
    startEtcd(1);
    store = store("shared");
    site = Authority.in(home.resolve("pki")).init();
    near = board(NEAR, "127.0.0.1:0");
    far = board(FAR, "127.0.0.1:0");
    awaitGreeting();
  }

  @Test
  void anotherBoardAndTheCallerItselfAnswerAndRefuseAlike() {
    Responder refusing =
        working(
            request -> {
              throw new RefusedException(Reason.valueOf(request.text()), "±" + request.text());
            });
    near.bindResponder(refusing);
    far.bindResponder(refusing);
    var newer = new Method<>(GREET.name(), Longer.class, Nothing.class);

    for (BoardName board : List.of(NEAR, FAR)) {
      assertThat(ask(board, GREET, "2 µs").join().text())
          .isEqualTo("2 µs from c0/ctl0 to " + board);
      assertThat(near.call(board, newer, new Longer("", 1), AMPLE).join()).isNotNull();
      for (Reason reason : Reason.values()) {
        assertRefused(ask(board, WORK, reason.name()), reason, "±" + reason);
      }
      assertThat(failure(ask(board, WORK, "no reason")))
          .isInstanceOf(NoAnswerException.class)
          .hasMessageContaining("IllegalArgumentException");
    }
    far.unbindResponder(refusing);
    assertRefused(ask(FAR, WORK, ""), Reason.UNAVAILABLE, "nothing on c1/ctl0 answers work/1");
    assertRefused(ask(new BoardName("w9"), GREET, ""), Reason.UNAVAILABLE, "no known address");
  }

  @Test
  void aRevokedCertificateIsRefusedOnAnOpenConnectionAndOnANewOne() {
    Credentials own = inUse.get(FAR);

    own.shutOut(Set.of(Trust.serial(inUse.get(NEAR).identity().certificate())));

    assertThat(failure(ask(FAR, GREET, ""))).hasMessageContaining("certificate is revoked");
    eventually(
        () ->
            assertThat(failure(far.call(NEAR, GREET, new Text(""), AMPLE)))
                .hasMessageContaining("certificate is revoked"));
  }

  @Test
  void messagesAndRunningHandlersAreLimitedAndDeadlinesHold() {
    String large = "x".repeat(Peers.MAX_MESSAGE_BYTES - 100);
    assertThat(ask(FAR, GREET, large).join().text().length()).isGreaterThan(large.length());
    assertRefused(ask(FAR, GREET, large + "x".repeat(100)), Reason.BAD_INPUT, "at most 8388608");

    CompletableFuture<Text> release = new CompletableFuture<>();
    AtomicInteger running = new AtomicInteger();
    far.bindResponder(
        working(
            request -> {
              running.incrementAndGet();
              return release.join();
            }));
    List<CompletableFuture<Text>> held =
        Stream.generate(() -> ask(FAR, WORK, "")).limit(48).toList();
    eventually(() -> assertThat(running).hasValue(48));
    assertRefused(ask(FAR, GREET, ""), Reason.UNAVAILABLE, "48 calls at a time");
    release.complete(new Text("done"));
    assertThat(held).allMatch(call -> call.join().text().equals("done"));

    Responder mute = () -> List.of(new Handler<>(WORK, (who, what) -> new CompletableFuture<>()));
    near.bindResponder(mute);
    far.bindResponder(mute);
    for (BoardName board : List.of(NEAR, FAR)) {
      assertThat(failure(near.call(board, WORK, new Text(""), Duration.ofMillis(50))))
          .isInstanceOf(NoAnswerException.class)
          .hasMessage(board + " did not answer in time");
    }
  }

  @Test
  void aPeerFromAnotherCaOrOfAnotherPurposeIsRefusedInBothDirections() throws IOException {
    BoardName stranger = new BoardName("c9/ctl0");
    Transport foreign =
        board(stranger, "127.0.0.1:0", Authority.in(home.resolve("other")).init(), Purpose.BOARD);
    eventually(
        () ->
            assertRefused(ask(stranger, GREET, ""), Reason.UNAVAILABLE, "not from this site's CA"));
    eventually(
        () ->
            assertThat(failure(foreign.call(FAR, GREET, new Text(""), AMPLE)))
                .hasMessageContaining("not from this site's CA"));

    // These two trust the site's boards, so it is the callee that must turn them away.
    Files.writeString(
        credentials(stranger).resolve(Credentials.AUTHORITIES),
        Files.readString(site.trustFile()),
        StandardOpenOption.APPEND);
    Transport tool = board(new BoardName("tool"), "127.0.0.1:0", site, Purpose.CLIENT);
    for (Transport caller : List.of(foreign, tool)) {
      eventually(
          () ->
              assertThat(failure(caller.call(FAR, GREET, new Text(""), AMPLE)))
                  .isInstanceOf(NoAnswerException.class));
    }
    assertThat(greeted).containsOnly(NEAR);
  }

  @Test
  void withoutCredentialsNothingBeyondLoopbackIsBound() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Transport(NEAR, Optional.empty(), "0.0.0.0:0", "c0:1"))
        .withMessageContaining("set credentials");
  }

  @Test
  void addressesAreLeasedFollowRestartsAndOutlastEtcd() throws IOException {
    KeyValue listing = store.get("/rioja/peers/" + FAR).orElseThrow();
    assertThat(listing.lease()).isNotNull();
    String address = listing.value().replaceAll(".*\"(127.0.0.1:[0-9]+)\".*", "$1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> board(FAR, address))
        .withMessageContaining("cannot listen on " + address);

    far.close();
    assertThat(failure(ask(FAR, GREET, ""))).isInstanceOf(NoAnswerException.class);
    board(new BoardName("w0"), address);
    eventually(
        () -> assertThat(failure(ask(FAR, GREET, ""))).hasMessageContaining("is not that board"));
    board(FAR, "127.0.0.1:0");
    awaitGreeting();

    killEtcd();
    awaitState(store, Health.State.UNREACHABLE);
    assertThat(ask(FAR, GREET, "").join().text()).endsWith(FAR.text());
  }

  private Transport board(BoardName name, String listen) throws IOException {
    return board(name, listen, site, Purpose.BOARD);
  }

  private Transport board(BoardName name, String listen, Authority authority, Purpose purpose) {
    authority.issue(purpose, name, List.of(), Duration.ofDays(1), credentials(name));
    inUse.put(name, Credentials.in(credentials(name)));
    Transport transport = own(new Transport(name, Optional.of(inUse.get(name)), listen, ""));
    transport.bindStore(store);
    Handler<Text, Text> greeter =
        new Handler<>(
            GREET,
            (caller, request) -> {
              greeted.add(caller);
              return CompletableFuture.completedFuture(
                  new Text(request.text() + " from " + caller + " to " + name));
            });
    transport.bindResponder(() -> List.of(greeter));
    return transport;
  }

  private Path credentials(BoardName board) {
    return home.resolve(board.text().replace('/', '-'));
  }

  private void awaitGreeting() {
    eventually(() -> assertThat(ask(FAR, GREET, "")).succeedsWithin(AMPLE));
  }

  private CompletableFuture<Text> ask(BoardName board, Method<Text, Text> method, String text) {
    return near.call(board, method, new Text(text), AMPLE);
  }

  private static Responder working(Function<Text, Text> work) {
    return () -> List.of(Handler.of(WORK, work));
  }

  private static Throwable failure(CompletableFuture<?> call) {
    return catchThrowable(call::join).getCause();
  }

  private static void assertRefused(CompletableFuture<?> call, Reason reason, String words) {
    assertThat(failure(call))
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            RefusedException.class, refusal -> assertThat(refusal.reason()).isEqualTo(reason));
  }
}
