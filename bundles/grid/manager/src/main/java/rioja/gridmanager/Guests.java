package rioja.gridmanager;

import static java.util.Objects.requireNonNull;

import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import rioja.coordination.federation.FederationId;
import rioja.grid.core.Job;
import rioja.grid.core.Part;
import rioja.grid.core.Progress;
import rioja.grid.jobs.JobView;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Runs other regions' shares, each as a job of this one that is split again here. */
final class Guests {
  private static final long ABANDONED_MILLIS = 30_000;

  private final Ledger ledger;
  private final Surroundings surroundings;
  private final Catalogue catalogue;
  private final Intake intake;
  private final Archive archive;
  private final Map<Job.Origin, Long> askedAtMillis = new HashMap<>();

  Guests(
      Ledger ledger,
      Surroundings surroundings,
      Catalogue catalogue,
      Intake intake,
      Archive archive) {
    this.ledger = ledger;
    this.surroundings = surroundings;
    this.catalogue = catalogue;
    this.intake = intake;
    this.archive = archive;
  }

  /** Jobs that wait here come first, so then nothing is free. */
  Treaty.Offer offer(Treaty.Greeting greeting) {
    requireOurs(greeting.federation());
    Scene scene = ledger.scene();
    Treaty.Offer offer = new Pool(scene, Map.of()).offer();
    return scene.jobs().stream().flatMap(job -> scene.parts(job).stream()).anyMatch(Part::waits)
        ? offer.minus(offer.power())
        : offer;
  }

  Treaty.Report attend(Treaty.Commission commission) {
    requireOurs(commission.federation());
    Scene scene = ledger.scene();
    Optional<Job> job =
        scene.jobs().stream().filter(each -> commission.origin().equals(each.origin())).findFirst();
    if (commission.workload().from() == commission.workload().end()) {
      job.ifPresent(each -> close(each, scene));
      return new Treaty.Report(false, 0, null, null);
    }
    boolean known = askedAtMillis.containsKey(commission.origin());
    if (job.isEmpty() && !known) {
      return admit(commission);
    }
    askedAtMillis.put(commission.origin(), surroundings.nowMillis());
    return job.map(each -> report(scene.parts(each), commission.workload().from()))
        .orElse(new Treaty.Report(false, 0, null, "it has ended here"));
  }

  void pass(Scene scene) {
    long now = surroundings.nowMillis();
    for (Job job : scene.jobs()) {
      Job.Origin origin = job.origin();
      if (origin != null
          && now - askedAtMillis.computeIfAbsent(origin, any -> now) > ABANDONED_MILLIS) {
        close(job, scene);
      }
    }
    askedAtMillis.values().removeIf(asked -> now - asked > 2 * ABANDONED_MILLIS);
  }

  private Treaty.Report admit(Treaty.Commission commission) {
    try {
      String jar = commission.jar();
      if (jar != null) {
        byte[] code = Base64.getDecoder().decode(jar);
        catalogue.keep(surroundings.verify(code), code);
      }
      if (catalogue.code(commission.agent()).isEmpty()) {
        return new Treaty.Report(true, 0, null, null);
      }
      intake.requireRoom(ledger.scene());
      intake.enter(
          commission.owner(),
          commission.agent(),
          commission.request(),
          commission.workload(),
          commission.origin());
      askedAtMillis.put(commission.origin(), surroundings.nowMillis());
      return new Treaty.Report(false, 0, null, null);
    } catch (RefusedException refusal) {
      if (refusal.reason() == Reason.UNAVAILABLE) {
        throw refusal;
      }
      return new Treaty.Report(false, 0, null, refusal.getMessage());
    }
  }

  private Treaty.Report report(List<Part> parts, long from) {
    List<Progress> rest =
        parts.stream().map(Part::progress).filter(each -> each.from() >= from).toList();
    Optional<Treaty.Piece> first =
        rest.stream()
            .filter(each -> each.from() == from && each.left() == 0)
            .findFirst()
            .flatMap(
                each ->
                    requireNonNull(each.checkpoint())
                        .load(ledger.store())
                        .map(
                            saved ->
                                new Treaty.Piece(
                                    each.end(),
                                    saved.version(),
                                    Base64.getEncoder().encodeToString(saved.content()))));
    return new Treaty.Report(
        false,
        rest.stream().mapToLong(each -> each.position() - each.from()).sum(),
        first.orElse(null),
        null);
  }

  private void close(Job job, Scene scene) {
    boolean done = scene.parts(job).stream().allMatch(Part::done);
    archive.end(
        job,
        done ? JobView.State.DONE : JobView.State.CANCELLED,
        "its result belongs to " + requireNonNull(job.origin()).region(),
        null);
  }

  private void requireOurs(FederationId federation) {
    if (!surroundings.federation().equals(Optional.of(federation))) {
      throw new RefusedException(Reason.CONFLICT, "this region belongs to another federation");
    }
  }
}
