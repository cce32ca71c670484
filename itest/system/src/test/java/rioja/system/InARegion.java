package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import rioja.client.RegionStatus;
import rioja.fabric.PortRef;
import rioja.fabric.nms.RouteTrace;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.host.Patience;
import rioja.twin.Stats;

/** A test with a lab of its own, of several chassis. */
@Timeout(900)
abstract class InARegion {
  @TempDir Path home;
  Lab lab;
  Cli rioja;

  final void up(LabPlan plan) {
    lab = Lab.up(home, plan);
    rioja = Cli.in(home);
  }

  @AfterEach
  final void noWriteWasUnsafe() {
    try (Lab ending = lab) {
      assertThat(ending.stats().unsafeStates()).isZero();
    }
  }

  /** Changes the lab, and waits until every chassis that is alive has dealt with that. */
  final void after(String command) {
    rioja.ok(command);
    settle();
  }

  final void settle() {
    rioja.ok("wait --answering --timeout 4m");
  }

  final Dump dump() {
    return new Dump(rioja.json(JsonNode.class, "lab dump"));
  }

  final RegionStatus status() {
    return rioja.json(RegionStatus.class, "status");
  }

  /** The fibre by which a traced packet leaves its first chassis. */
  final PortRef firstFibre(String from, String to) {
    RouteTrace trace = rioja.json(RouteTrace.class, "trace", from, to);
    return trace.hops().stream()
        .filter(hop -> hop.at().chassis().equals(trace.from().chassis()))
        .map(hop -> hop.at().port(hop.out()))
        .reduce((earlier, later) -> later)
        .orElseThrow();
  }

  /**
   * Kills the active CNMS as soon as a command has made a switch change a route.
   *
   * @return the board that was killed, once the command has taken effect all the same
   */
  final String killTheCnmsDuring(String command, Object... more) {
    String cnms = status().cnms().text();
    Stats before = lab.stats();
    CompletableFuture<Void> done =
        CompletableFuture.runAsync(
            () -> {
              Outcome outcome = rioja.run(command, more);
              // The kill may take the answer, but a route changes only once the change is stored.
              if (!outcome.err().contains("may have taken effect")) {
                outcome.exits(0);
              }
              settle();
            });
    Awaitility.await()
        .pollInterval(Duration.ofMillis(2))
        .atMost(Patience.LIMIT)
        .until(() -> done.isDone() || lab.stats().since(before).routeChanges() > 0);
    boolean rerouted = lab.stats().since(before).routeChanges() > 0;
    lab.kill(cnms);
    done.join();
    assertThat(rerouted).as("the command changed a route").isTrue();
    settle();
    assertThat(status().cnms()).isNotNull().doesNotHaveToString(cnms);
    return cnms;
  }
}
