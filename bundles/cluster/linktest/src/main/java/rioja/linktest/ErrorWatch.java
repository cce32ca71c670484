package rioja.linktest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.PortErrors;
import rioja.linktest.Messages.Count;
import rioja.linktest.Messages.Counts;

/** Finds the errors that some ports gain, from their primaries' counts before and after. */
final class ErrorWatch {
  private final Calls calls;
  private final Map<ChassisName, List<PortRef>> ports;
  private final Map<ChassisName, Counts> before;

  /** Takes the first counts. */
  ErrorWatch(Calls calls, Stream<PortRef> watched) {
    this.calls = calls;
    this.ports = watched.distinct().collect(Collectors.groupingBy(port -> port.device().chassis()));
    this.before = calls.timeIsUp() ? Map.of() : count();
  }

  /** Counts again, and tells {@code caveats} of each chassis that leaves doubt. */
  List<PortErrors> newErrors(Consumer<String> caveats) {
    Map<ChassisName, Counts> after = count();
    List<PortErrors> gained = new ArrayList<>();
    for (ChassisName chassis : ports.keySet()) {
      Counts first = before.get(chassis);
      Counts last = after.get(chassis);
      if (first == null || last == null || !first.term().equals(last.term())) {
        caveats.accept("errors in " + chassis + " are unknown: its primary changed or was silent");
        continue;
      }
      if (!first.settled() || !last.settled()) {
        caveats.accept(chassis + " did not settle, so its errors are those of its last sweep");
      }
      last.ports().stream()
          .map(now -> since(now, first.ports()))
          .filter(errors -> !errors.equals(none(errors.port())))
          .forEach(gained::add);
    }
    gained.sort(Comparator.comparing(PortErrors::port));
    return gained;
  }

  private Map<ChassisName, Counts> count() {
    Map<ChassisName, CompletableFuture<Optional<Counts>>> asked = new HashMap<>();
    ports.forEach(
        (chassis, its) ->
            asked.put(chassis, calls.askPrimary(chassis, Messages.COUNT, new Count(its))));
    Map<ChassisName, Counts> answers = new HashMap<>();
    asked.forEach((chassis, call) -> call.join().ifPresent(got -> answers.put(chassis, got)));
    return answers;
  }

  /** A manager that was replaced counts from 0 again, in the same term. */
  private static PortErrors since(PortErrors now, List<PortErrors> earlier) {
    PortErrors then =
        earlier.stream()
            .filter(e -> e.port().equals(now.port()))
            .findAny()
            .orElse(none(now.port()));
    return new PortErrors(
        now.port(),
        Math.max(0, now.linkLosses() - then.linkLosses()),
        Math.max(0, now.resynchronisations() - then.resynchronisations()),
        Math.max(0, now.inputErrors() - then.inputErrors()),
        Math.max(0, now.outputErrors() - then.outputErrors()),
        Math.max(0, now.retries() - then.retries()),
        Math.max(0, now.drops() - then.drops()));
  }

  private static PortErrors none(PortRef port) {
    return new PortErrors(port, 0, 0, 0, 0, 0, 0);
  }
}
