package rioja.client;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.Hold;
import rioja.coordination.lock.LockName;
import rioja.http.documents.Problem;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.Removal;

/** A hold against a board that answers each renewal as the test says. */
class HeldLockTest {
  private static final Claim CLAIM = new Claim(new ClaimId("a"), new LockName("fibres"), "olga");
  private static final Hold HOLD = new Hold(CLAIM, Fence.of(1, 1), 4000);
  private static final Object NO_ANSWER = new Object();

  private final AtomicInteger renewals = new AtomicInteger();
  private final AtomicInteger releases = new AtomicInteger();
  private HttpServer server;

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aRenewalThatHangsOrFailsIsFollowedByAnother() throws IOException {
    Problem busy = Kind.BUSY.problem("try later");
    HeldLock held = hold(Duration.ZERO, n -> n == 1 ? NO_ANSWER : n == 2 ? busy : HOLD);

    await().until(() -> renewals.get() > 5);
    assertThat(held.ending()).isNotDone();
    held.close();
    held.close();

    assertThat(releases).hasValue(1);
  }

  @Test
  void silenceEndsTheHoldOnTimeCountedFromTheRequest() throws Exception {
    try (HeldLock held = hold(Duration.ofSeconds(2), n -> NO_ANSWER)) {
      Deadline end = Deadline.in(Duration.ofSeconds(2));

      assertThat(held.ending().get(10, SECONDS)).contains("did not renew it in time");
      assertThat(end.passed()).isFalse();
      held.ended().get(10, SECONDS);

      assertThat(end.left()).isLessThan(Duration.ofMillis(250));
      assertThat(end.plus(Duration.ofMillis(1500)).passed()).isFalse();
    }
  }

  @Test
  void aHoldThatTheBoardHasForgottenIsGivenUpAtOnce() throws Exception {
    try (HeldLock held = hold(Duration.ZERO, n -> Kind.NOT_FOUND.problem("it has lapsed"))) {
      assertThat(held.ended().get(10, SECONDS)).isEqualTo("it has lapsed");
      assertThat(renewals).hasValue(1);
    }
  }

  private HeldLock hold(Duration age, IntFunction<Object> renewal) throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/api/v1/locks/fibres/claims/a/renew",
        exchange -> send(exchange, renewal.apply(renewals.incrementAndGet())));
    server.createContext(
        "/api/v1/locks/fibres/claims/a",
        exchange -> send(exchange, new Removal(releases.incrementAndGet() == 1)));
    server.start();
    URI api = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    ClaimDesk desk = new ClaimDesk(new BoardClient(api, new Login("token", null)), CLAIM);
    // The first request loads so many classes that it could outlast the hold.
    Wire.JSON.readValue(Wire.JSON.writeValueAsBytes(HOLD), Hold.class);
    Wire.JSON.readValue(Wire.JSON.writeValueAsBytes(Kind.BUSY.problem("")), Problem.class);
    desk.release();
    releases.set(0);
    return HeldLock.keep(desk, new Grant(HOLD, Deadline.in(age.negated())));
  }

  private static void send(HttpExchange exchange, Object answer) throws IOException {
    if (answer == NO_ANSWER) {
      return;
    }
    byte[] body = Wire.JSON.writeValueAsBytes(answer);
    int status = answer instanceof Problem problem ? problem.status() : 200;
    exchange
        .getResponseHeaders()
        .set("Content-Type", status == 200 ? "application/json" : "application/problem+json");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }
}
