package rioja.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.client.HeldLock;
import rioja.coordination.lock.LockName;
import rioja.http.documents.Limits;
import rioja.lab.host.Patience;

/** Clients that send too much, too slowly or too often. */
@Tag("long")
class OverloadTest extends InTheLab {
  private static final int CLIENTS = 40;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private Rest rest;

  @BeforeEach
  void connect() throws Exception {
    rest = new Rest(url(primary), lab.context().login());
  }

  @AfterEach
  void sendTheClientsHome() {
    threads.shutdownNow();
  }

  @Test
  void aLargeHeadOrANeedlessBodyIsRefused() throws Exception {
    assertThat(rest.announce("POST /chassis/c0/settle", Limits.USUAL_BYTES + 1))
        .startsWith("HTTP/1.1 413");
    assertThat(rest.send(rest.request("GET /status").header("X", "x".repeat(9000))).statusCode())
        .isEqualTo(431);
  }

  @Test
  void aStalledBodyAndATricklingHeadAreEndedAndLeaveTheirPlaces() throws Exception {
    Future<String> stalled = threads.submit(() -> rest.announce("PUT /site", 1000));

    try (Socket socket = rest.connect()) {
      socket.getOutputStream().write("GET /api/v1/status HTTP/1.1\r\nX: ".getBytes(UTF_8));
      Awaitility.await()
          .pollInterval(Duration.ofMillis(500))
          .atMost(Patience.LIMIT)
          .untilAsserted(
              () ->
                  assertThatThrownBy(() -> socket.getOutputStream().write('x'))
                      .isInstanceOf(IOException.class));
    }

    assertThat(stalled.get()).startsWith("HTTP/1.1 408");
    rioja.ok("apply --dry-run", save(Sites.RELABELLED));
  }

  @Test
  void aRequestMayWaitForLongerThanAConnectionMayIdle() throws Exception {
    rest = new Rest(url(lab.client().status().cnms().text()), lab.context().login());
    String poll =
        "PUT /locks/overload/claims/late?owner=me&waitMillis=" + Limits.SILENCE.toMillis();

    try (HeldLock held = lab.client().locks().acquire(new LockName("overload"), "first", null)) {
      assertThat(rest.send(rest.request(poll)).body()).contains("WAITING");
      rest.send(rest.request("DELETE /locks/overload/claims/late"));
    }
  }

  @Test
  void aCutLinkIsRepairedWhileTheManagerIsFloodedWithRequests() throws Exception {
    AtomicInteger refused = new AtomicInteger();
    for (int client = 0; client < CLIENTS; client++) {
      threads.submit(
          () -> {
            while (true) {
              int status =
                  rest.send(rest.request("GET /chassis/c0/trace?from=0x0110&to=0x0128"))
                      .statusCode();
              refused.addAndGet(status == 429 ? 1 : 0);
            }
          });
    }
    eventually(() -> assertThat(refused).hasPositiveValue());

    lab.cut(Judging.of(lab).path("c0/s0/ep0", "c0/s3/ep0").get(1));

    eventually(() -> assertThat(Judging.of(lab).unjoined(List.of(), (from, to) -> true)).isEmpty());
    assertThat(counted().routeChanges()).isPositive();
  }
}
