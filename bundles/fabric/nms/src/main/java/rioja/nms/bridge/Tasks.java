package rioja.nms.bridge;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.Charter;
import rioja.fabric.region.Crossing;
import rioja.fabric.region.RouteTask;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** The route tasks that wait for their turn, or for the tables to keep to them. */
public final class Tasks {
  private record Request(RouteTask task, CompletableFuture<ChassisView> reply) {}

  private final Queue<Request> waiting = new ArrayDeque<>();
  private final List<CompletableFuture<ChassisView>> taken = new ArrayList<>();
  private boolean due;
  private long oldestVersion;

  /** Remembers a charter of this term, in case the next one has to be read from the switches. */
  public void refuseBefore(Charter charter) {
    oldestVersion = charter.version();
  }

  /** Refuses at once a charter that no site could make sense of for this chassis. */
  public void add(ChassisName chassis, RouteTask task, CompletableFuture<ChassisView> reply) {
    flaw(chassis, task.charter())
        .ifPresentOrElse(
            flaw -> reply.completeExceptionally(new RefusedException(Reason.BAD_INPUT, flaw)),
            () -> waiting.add(new Request(task, reply)));
  }

  /** Hands over those that are not stale. That can be told only once a charter is in force. */
  public void handTo(Bridges bridges) {
    taken.removeIf(CompletableFuture::isDone);
    waiting.removeIf(request -> request.reply().isDone());
    while (!waiting.isEmpty() && bridges.charter().isPresent()) {
      Request next = waiting.remove();
      long offered = next.task().charter().version();
      long inForce = Math.max(oldestVersion, bridges.charter().orElseThrow().version());
      if (offered < inForce) {
        String why = "charter %d is stale: charter %d is in force".formatted(offered, inForce);
        next.reply().completeExceptionally(new RefusedException(Reason.CONFLICT, why));
      } else {
        bridges.take(next.task());
        taken.add(next.reply());
        due = true;
      }
    }
  }

  /** Whether a task has been handed over since the last round that finished. */
  public boolean due() {
    return due;
  }

  public void roundFinished() {
    due = false;
  }

  /** Whether some task needs nothing but for withdrawn routes to drain. */
  public boolean draining() {
    return !due && !taken.isEmpty();
  }

  public void succeed(ChassisView view) {
    taken.forEach(reply -> reply.complete(view));
    taken.clear();
  }

  public void fail(RuntimeException cause) {
    waiting.forEach(request -> taken.add(request.reply()));
    waiting.clear();
    taken.forEach(reply -> reply.completeExceptionally(cause));
    taken.clear();
  }

  private static Optional<String> flaw(ChassisName chassis, Charter charter) {
    Optional<PortRef> foreign =
        charter.fibres().stream().filter(p -> !p.device().chassis().equals(chassis)).findFirst();
    if (foreign.isPresent()) {
      return Optional.of(
          "the charter names %s, which is not in %s".formatted(foreign.get(), chassis));
    }
    Set<ChassisName> seen = new HashSet<>();
    for (Crossing crossing : charter.crossings()) {
      if (!seen.add(crossing.to())) {
        return Optional.of("the charter has two crossings to " + crossing.to());
      }
      if (crossing.outlets().stream().anyMatch(outlet -> outlet.distance() < 1)) {
        return Optional.of("an outlet to " + crossing.to() + " has a distance below 1");
      }
    }
    return Optional.empty();
  }
}
