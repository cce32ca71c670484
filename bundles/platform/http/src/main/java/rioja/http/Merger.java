package rioja.http;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.Event;
import rioja.cluster.records.RaisedAlarm;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortErrors;
import rioja.http.Relay.Outcome;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Limits;
import rioja.http.documents.Merged;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;
import rioja.http.documents.Silence;
import rioja.platform.RefusedException;

/** Asks every chassis of the region, or the one that a request names, and merges the answers. */
final class Merger {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** What some chassis last published, as far as that can be had. */
  private interface Published<T> {
    Map<ChassisName, List<T>> of(Set<ChassisName> chassis);
  }

  private final Services services;
  private final Relay relay;

  Merger(Services services, Relay relay) {
    this.services = services;
    this.relay = relay;
  }

  /** The roles as each chassis's own boards give them. One that is silent has none. */
  Merged<ChassisStatus> roles() {
    Map<ChassisName, CompletableFuture<Contact>> asked = new LinkedHashMap<>();
    services.members().forEach(chassis -> asked.put(chassis, relay.find(chassis)));
    List<ChassisStatus> roles = new ArrayList<>();
    List<Silence> silent = new ArrayList<>();
    asked.forEach(
        (chassis, contact) -> {
          try {
            roles.add(Waits.result(contact, Waits.USUAL, "finding " + chassis).roles(chassis));
          } catch (ProblemException e) {
            roles.add(new ChassisStatus(chassis, null, null, services.recorded(chassis).term()));
            silent.add(new Silence(chassis, e.problem().detail(), false));
          }
        });
    return new Merged<>(roles, silent);
  }

  /** One part of each chassis's view. */
  <T> Merged<T> part(Call call, Class<T[]> type, Function<ChassisView, List<T>> part) {
    return merge(
        call,
        chassis -> Question.get(chassis, call.path()),
        type,
        silent ->
            Waits.result(services.cnms().views(), PATIENCE, "reading the last views").stream()
                .filter(view -> silent.contains(view.chassis()))
                .collect(Collectors.toMap(ChassisView::chassis, part)));
  }

  Merged<RaisedAlarm> alarms(Call call) {
    return merge(
        call,
        chassis -> Question.get(chassis, "/alarms"),
        RaisedAlarm[].class,
        each(chassis -> services.archive().alarms(chassis)));
  }

  /** The latest of each chassis, which keep their order even where its clock has jumped. */
  Merged<Event> events(Call call) {
    int limit =
        Math.min(ChassisResource.eventLimit(call), Limits.eventsEach(services.chosen(call).size()));
    Merged<Event> all =
        merge(
            call,
            chassis -> Question.get(chassis, "/events").with("limit", limit),
            Event[].class,
            each(chassis -> services.archive().events(chassis, limit)));
    Map<Optional<ChassisName>, Long> clocks = new HashMap<>();
    Map<Event, Long> times = new HashMap<>();
    for (Event event : all.items()) {
      times.put(event, clocks.merge(BoardStatus.chassisOf(event.board()), event.time(), Math::max));
    }
    return all.with(all.items().stream().sorted(Comparator.comparing(times::get)).toList());
  }

  Merged<PortErrors> errors(Call call) {
    return merge(
        call, chassis -> Question.get(chassis, "/errors"), PortErrors[].class, silent -> Map.of());
  }

  private <T> Merged<T> merge(
      Call call, Function<ChassisName, Question> question, Class<T[]> type, Published<T> last) {
    List<T> items = new ArrayList<>();
    List<Silence> silent = new ArrayList<>();
    List<Outcome> outcomes = relay.askAll(services.chosen(call), question, PATIENCE);
    Map<ChassisName, List<T>> stale = forTheSilent(outcomes, last);
    for (Outcome outcome : outcomes) {
      ChassisName chassis = outcome.chassis();
      Problem problem = outcome.answer().problem();
      Contact contact = outcome.contact();
      if (problem != null) {
        items.addAll(stale.getOrDefault(chassis, List.of()));
        silent.add(new Silence(chassis, problem.detail(), stale.containsKey(chassis)));
      } else {
        items.addAll(List.of(outcome.answer().as(type)));
        if (contact != null && !contact.leading()) {
          String reason = "no primary of %s answers, only %s".formatted(chassis, contact.board());
          silent.add(new Silence(chassis, reason, true));
        }
      }
    }
    return new Merged<>(items, silent);
  }

  private static <T> Map<ChassisName, List<T>> forTheSilent(List<Outcome> all, Published<T> last) {
    Set<ChassisName> silent =
        all.stream()
            .filter(outcome -> outcome.answer().problem() != null)
            .map(Outcome::chassis)
            .collect(Collectors.toSet());
    try {
      return silent.isEmpty() ? Map.of() : last.of(silent);
    } catch (RefusedException withoutEtcdOrCnms) {
      return Map.of();
    }
  }

  private static <T> Published<T> each(Function<ChassisName, List<T>> read) {
    return chassis -> chassis.stream().collect(Collectors.toMap(name -> name, read));
  }
}
