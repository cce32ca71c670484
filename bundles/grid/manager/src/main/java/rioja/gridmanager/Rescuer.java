package rioja.gridmanager;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import rioja.grid.core.Assignment;
import rioja.grid.core.Departure;
import rioja.grid.core.Job;
import rioja.grid.core.Part;
import rioja.grid.jobs.Migration;
import rioja.platform.BoardName;

/** Takes parts back from the agencies that have failed, or are to leave. */
final class Rescuer {
  /** An agency that takes longer to give a part back loses what it has not saved. */
  private static final long LEAVING_MILLIS = 5000;

  private final Ledger ledger;
  private final Surroundings surroundings;
  private Map<String, Long> askedAtMillis = Map.of();

  Rescuer(Ledger ledger, Surroundings surroundings) {
    this.ledger = ledger;
    this.surroundings = surroundings;
  }

  void pass(Scene scene) {
    Map<String, Long> asked = new HashMap<>();
    for (Job job : scene.jobs()) {
      for (Part part : scene.parts(job)) {
        part.runsAt().ifPresent(agency -> rescue(part, agency, scene, asked));
      }
    }
    askedAtMillis = asked;
  }

  private void rescue(Part part, BoardName agency, Scene scene, Map<String, Long> asked) {
    Optional<Assignment> assignment = scene.assignment(part);
    if (!scene.present().containsKey(agency) || assignment.isEmpty()) {
      Departure failed =
          new Departure(
              agency.text(),
              Migration.Reason.FAILED,
              null,
              "its agencies keep failing; the last was " + agency);
      if (ledger.revoke(scene, part, failed)) {
        surroundings.record(
            "part-lost",
            agency.text(),
            "a part of job %s goes on from its checkpoint".formatted(part.job()));
      }
    } else if (scene.isDrained(agency)) {
      long since = askedAtMillis.getOrDefault(part.key(), surroundings.nowMillis());
      asked.put(part.key(), since);
      if (surroundings.nowMillis() - since >= LEAVING_MILLIS) {
        ledger.revoke(scene, part, Departure.of(agency.text(), Migration.Reason.DRAINED));
      } else if (assignment.map(Assignment::call).filter(call -> call.share() >= 1).isEmpty()) {
        ledger.call(scene, part, 1, Migration.Reason.DRAINED);
      }
    }
  }
}
