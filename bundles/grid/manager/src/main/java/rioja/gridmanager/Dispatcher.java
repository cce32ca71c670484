package rioja.gridmanager;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import rioja.cluster.access.Caller;
import rioja.cluster.access.UserRole;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Write;
import rioja.grid.core.Errands;
import rioja.grid.core.Job;
import rioja.grid.core.Keys;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobRequest;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.ResourceTree;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * Manages a region's grid for one term. It has no thread or clock: one thread makes the requests,
 * and calls {@link #step} after anything has happened and at least every {@link #STEP_MILLIS}.
 */
public final class Dispatcher {
  public static final long STEP_MILLIS = 250;

  private static final int MOST_WAITERS = 1024;

  /** A request that is answered once something has come about, or its time is up. */
  private record Waiter(BooleanSupplier due, Runnable answer, CompletableFuture<?> reply) {}

  private final Surroundings surroundings;
  private final Ledger ledger;
  private final Catalogue catalogue;
  private final Advisers advisers;
  private final Intake intake;
  private final Archive archive;
  private final Neighbours neighbours;
  private final Guests guests;
  private final Rescuer rescuer;
  private final Scheduler scheduler;
  private final Finisher finisher;
  private final List<Waiter> waiters = new ArrayList<>();

  /** The mirror follows {@link Keys#LIVE}. */
  public Dispatcher(CnmsRole.Voice voice, Mirror mirror, Surroundings surroundings) {
    this.surroundings = surroundings;
    ledger = new Ledger(surroundings.store(), mirror, voice.fence());
    catalogue = new Catalogue(ledger, surroundings);
    advisers = new Advisers(surroundings);
    intake = new Intake(ledger, surroundings, catalogue, advisers);
    archive = new Archive(ledger, surroundings);
    neighbours = new Neighbours(ledger, surroundings, voice.region(), catalogue);
    guests = new Guests(ledger, surroundings, catalogue, intake, archive);
    rescuer = new Rescuer(ledger, surroundings);
    scheduler = new Scheduler(ledger, surroundings, neighbours);
    finisher = new Finisher(ledger, surroundings, advisers, archive);
  }

  /** If it throws, the step can be taken again. */
  public void step() {
    intake.pass();
    rescuer.pass(ledger.scene());
    neighbours.pass(ledger.scene());
    guests.pass(ledger.scene());
    finisher.pass(ledger.scene());
    scheduler.pass(ledger.scene());
    for (Waiter waiter : waiters.stream().filter(each -> each.due().getAsBoolean()).toList()) {
      answer(waiter);
    }
    waiters.removeIf(each -> each.reply().isDone());
    catalogue.removeUnused(ledger.scene());
    archive.pruneIfDue();
  }

  public void retire(RefusedException cause) {
    intake.retire(cause);
    waiters.forEach(each -> each.reply().completeExceptionally(cause));
  }

  public AgentInfo publish(byte[] jar) {
    return catalogue.publish(jar);
  }

  public List<AgentInfo> agents() {
    return catalogue.agents();
  }

  public void submit(JobRequest request, Caller caller, CompletableFuture<JobView> reply) {
    intake.submit(request, caller.user(), reply);
  }

  public List<JobView> jobs(Caller caller) {
    return Stream.concat(
            archive.all().stream().map(Archive.Summary::job),
            ledger.scene().jobs().stream().map(this::view))
        .filter(job -> mayRead(job, caller))
        .sorted(Comparator.comparing(JobView::id))
        .map(JobView::withoutParts)
        .toList();
  }

  /** Another's job is not told apart from none. */
  public JobView job(JobId id, Caller caller) {
    return ledger
        .scene()
        .job(id)
        .map(this::view)
        .or(() -> archive.find(id).map(Archive.Ended::job))
        .filter(job -> mayRead(job, caller))
        .orElseThrow(
            () ->
                new RefusedException(
                    Reason.NOT_FOUND,
                    "%s has no job %s; `rioja job list` shows them".formatted(caller.user(), id)));
  }

  public void await(JobId id, Caller caller, Duration patience, CompletableFuture<JobView> reply) {
    job(id, caller);
    long deadline = surroundings.nowMillis() + patience.toMillis();
    await(
        () -> ledger.scene().job(id).isEmpty() || surroundings.nowMillis() >= deadline,
        () -> reply.complete(job(id, caller)),
        reply);
  }

  public JobView cancel(JobId id, Caller caller) {
    job(id, caller);
    ledger
        .scene()
        .job(id)
        .ifPresent(
            job ->
                archive.end(job, JobView.State.CANCELLED, "cancelled by " + caller.user(), null));
    return job(id, caller);
  }

  public CompletableFuture<String> result(JobId id, Caller caller, boolean partial) {
    JobView job = job(id, caller);
    Scene scene = ledger.scene();
    CompletableFuture<byte[]> json =
        scene
            .job(id)
            .filter(any -> partial)
            .map(live -> advisers.merge(scene, live).thenApply(Errands.Result::bytes))
            .or(
                () ->
                    archive
                        .find(id)
                        .map(Archive.Ended::result)
                        .flatMap(cargo -> cargo.load(ledger.store()))
                        .map(CompletableFuture::completedFuture))
            .orElseThrow(
                () ->
                    new RefusedException(
                        Reason.CONFLICT,
                        "job %s is %s, and has no result%s"
                            .formatted(
                                id,
                                job.state(),
                                job.state().ended()
                                    ? ""
                                    : " yet; --partial gives what it has so far")));
    return json.thenApply(bytes -> new String(bytes, UTF_8));
  }

  public ResourceTree resources() {
    Scene scene = ledger.scene();
    return new Pool(scene, neighbours.offers(scene)).tree();
  }

  public void drain(BoardName agency, CompletableFuture<Void> reply) {
    requireKnown(agency);
    ledger.insist(List.of(), List.of(ledger.put(Keys.DRAINED + agency, new Scene.Drained(agency))));
    await(
        () ->
            ledger.scene().stored().under(Keys.work(agency)).isEmpty()
                || !ledger.scene().isDrained(agency),
        () -> reply.complete(null),
        reply);
  }

  public void resume(BoardName agency) {
    requireKnown(agency);
    ledger.insist(List.of(), List.of(new Write.Delete(Keys.DRAINED + agency)));
  }

  public void forget(BoardName agency) {
    requireKnown(agency);
    if (!ledger.commit(
        List.of(Guard.absent(Keys.PRESENT + agency)),
        List.of(new Write.Delete(Keys.ROSTER + agency), new Write.Delete(Keys.DRAINED + agency)))) {
      throw new RefusedException(
          Reason.CONFLICT, agency + " is up; stop it, or take its feature grid away");
    }
  }

  public Treaty.Offer offer(Treaty.Greeting greeting) {
    return guests.offer(greeting);
  }

  public Treaty.Report attend(Treaty.Commission commission) {
    return guests.attend(commission);
  }

  private void await(BooleanSupplier due, Runnable answer, CompletableFuture<?> reply) {
    if (waiters.size() >= MOST_WAITERS) {
      throw new RefusedException(
          Reason.UNAVAILABLE, MOST_WAITERS + " requests are waiting already; try later");
    }
    waiters.add(new Waiter(due, answer, reply));
  }

  private static void answer(Waiter waiter) {
    try {
      waiter.answer().run();
    } catch (RefusedException refusal) {
      waiter.reply().completeExceptionally(refusal);
    }
  }

  private JobView view(Job job) {
    return Views.of(
        job, ledger.scene().parts(job), scheduler.whyWaiting(job.id()), neighbours::doneAbroad);
  }

  /** A user of another region may share a name with one of this. */
  private static boolean mayRead(JobView job, Caller caller) {
    return caller.role() == UserRole.ADMIN
        || (job.origin() == null && job.owner().equals(caller.user()));
  }

  private void requireKnown(BoardName agency) {
    if (!ledger.scene().roster().containsKey(agency)) {
      throw new RefusedException(
          Reason.NOT_FOUND,
          "%s is no agency of this region; `rioja agency list` shows them".formatted(agency));
    }
  }
}
