package rioja.cnms;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import rioja.cluster.records.Alarm;
import rioja.fabric.ChassisName;

/** The CNMS's alarms and events. A trouble that a takeover or the next plan ends raises none. */
final class Bulletin {
  private static final long GRACE_MILLIS = 5000;
  private static final int NAMES_LISTED = 12;
  private static final String REGION = "region";

  private final Surroundings surroundings;
  private final Map<Alarm, Long> doubtedSince = new HashMap<>();
  private Optional<String> blindSpot = Optional.empty();
  private Optional<String> failure = Optional.empty();
  private List<Alarm> unrouted = List.of();
  private List<Alarm> alarms = List.of();

  Bulletin(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  /** A few names, and how many more there are. */
  static String some(Collection<?> names) {
    String listed =
        names.stream().limit(NAMES_LISTED).map(Object::toString).collect(Collectors.joining(", "));
    return names.size() > NAMES_LISTED
        ? "%s and %d more".formatted(listed, names.size() - NAMES_LISTED)
        : listed;
  }

  List<Alarm> alarms() {
    return alarms;
  }

  void setBlindSpot(Optional<String> why) {
    blindSpot = why;
  }

  void planFailed(String why) {
    failure = Optional.of(why);
  }

  void planned(List<ChassisName> changed) {
    failure = Optional.empty();
    if (!changed.isEmpty()) {
      surroundings.record("region-planned", REGION, "new charters go to " + some(changed));
    }
  }

  /** Takes stock of the pairs that no plan is going to join. */
  void atRest(Picture picture, boolean planWanted) {
    failure = failure.filter(why -> planWanted);
    List<Alarm> found = new ArrayList<>();
    picture
        .unrouted()
        .forEach(
            (from, lacking) -> {
              // A chassis that is off has an alarm of its own.
              List<ChassisName> to = lacking.stream().filter(each -> !picture.dark(each)).toList();
              if (!to.isEmpty() && !picture.dark(from)) {
                found.add(
                    new Alarm("chassis-unrouted", from.toString(), "has no route to " + some(to)));
              }
            });
    unrouted = found;
  }

  /** Raises and clears the alarms, and returns when one may next fall due. */
  long update(Picture picture, Collection<Envoy> envoys) {
    List<Alarm> doubted = new ArrayList<>();
    blindSpot.ifPresent(
        why ->
            doubted.add(
                new Alarm(
                    "region-unplanned", REGION, "no route between chassis changes while " + why)));
    envoys.stream()
        .filter(each -> !each.answering() && picture.hasFibres(each.name()))
        .forEach(each -> doubted.add(silence(each.name())));
    doubtedSince.keySet().retainAll(Set.copyOf(doubted));
    long now = surroundings.nowMillis();
    long due = Long.MAX_VALUE;
    List<Alarm> current = new ArrayList<>(unrouted);
    failure.ifPresent(why -> current.add(new Alarm("region-routing-failed", REGION, why)));
    for (Alarm alarm : doubted) {
      long raisedAt = doubtedSince.computeIfAbsent(alarm, any -> now) + GRACE_MILLIS;
      if (raisedAt <= now) {
        current.add(alarm);
      } else {
        due = Math.min(due, raisedAt);
      }
    }
    if (!current.equals(alarms)) {
      alarms = List.copyOf(current);
      surroundings.setAlarms(alarms);
    }
    return due;
  }

  private static Alarm silence(ChassisName chassis) {
    return new Alarm(
        "chassis-silent",
        chassis.toString(),
        "has no NMS that answers; any routes that it carries are left as they are");
  }
}
