package rioja.updater;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.peer.Peers;
import rioja.cluster.records.Alarm;
import rioja.cluster.store.Follower;
import rioja.cluster.store.Lease;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.cluster.upgrade.BoardReport;
import rioja.cluster.upgrade.BoardReport.Progress;
import rioja.cluster.upgrade.BoardReport.Stage;
import rioja.cluster.upgrade.Drainable;
import rioja.cluster.upgrade.ReleaseId;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.Rollout.Step;
import rioja.launcher.api.Installer;
import rioja.platform.Board;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * Reports what this board runs, and does its part of a rollout. All that it must remember is in
 * etcd or with the launcher, so the upgrade that it starts may replace it.
 */
@Component(
    immediate = true,
    service = {})
public final class Agent {
  private static final Duration TTL = Duration.ofSeconds(5);
  private static final long LOOK_MILLIS = 50;

  private final BoardName self;
  private final Installer installer;
  private final Peers peers;
  private final Roles roles;
  private final Workshop workshop;
  private final Ledger ledger;
  private final Follower follower;
  private final Lease lease;

  /** Of a change that has not reached the launcher. */
  private @Nullable Progress own;

  @Activate
  public Agent(
      @Reference Board board,
      @Reference Installer installer,
      @Reference Store store,
      @Reference Peers peers,
      @Reference Roles roles,
      @Reference Workshop workshop) {
    self = board.name();
    this.installer = installer;
    this.peers = peers;
    this.roles = roles;
    this.workshop = workshop;
    ledger = new Ledger(store);
    follower = new Follower("rioja-updater", store, Ledger.PREFIX, this::round);
    lease = store.lease(TTL, follower::wake);
    follower.start();
  }

  @Deactivate
  void stop() {
    follower.close();
    lease.close();
  }

  private void round(Mirror keys) throws InterruptedException {
    List<Alarm> repairs =
        installer.repairs().isEmpty()
            ? List.of()
            : List.of(
                new Alarm(
                    "release-repaired",
                    self.text(),
                    String.join("; ", installer.repairs())
                        + "; it runs "
                        + installer.release().version()));
    roles.journal().ifPresent(journal -> journal.setAlarms("updater", repairs));
    BoardReport report = publish(keys);
    Optional<Rollout> rollout = ledger.rollout(keys.current());
    Optional<Step> due =
        rollout
            .flatMap(this::ownStep)
            .filter(
                step ->
                    report.stageOf(rollout.get().ticket(step)).isEmpty()
                        && !step.to().equals(report.release()));
    if (due.isPresent()) {
      carryOut(rollout.orElseThrow(), due.get(), keys);
      follower.wake();
    } else if (report.progress() != null && report.progress().stage() == Stage.TRYING) {
      Thread.sleep(LOOK_MILLIS);
      follower.wake();
    } else {
      roles.agency().ifPresent(Drainable::resume);
    }
  }

  private Optional<Step> ownStep(Rollout rollout) {
    return rollout.steps().stream()
        .filter(step -> step.board().equals(self) && step.phase() == Rollout.Phase.UNDER_WAY)
        .findAny();
  }

  private void carryOut(Rollout rollout, Step step, Mirror keys) throws InterruptedException {
    String ticket = rollout.ticket(step);
    Duration limit = Duration.ofMillis(rollout.options().deadlineMillis() / 3);
    Progress outcome = null;
    try {
      Path release =
          workshop
              .depot()
              .recall(step.to().digest())
              .orElseThrow(
                  () ->
                      new RefusedException(
                          Reason.CONFLICT,
                          "it no longer has a whole copy of "
                              + step.to()
                              + "; apply the archive again"));
      drain(limit.dividedBy(2));
      if (step.partner() != null) {
        own = new Progress(ticket, Stage.HANDING_OVER, "");
        standAside(step.partner(), rollout, limit, keys);
      }
      // That may have taken until the deadline. If the launcher is busy, the next round tries
      // again.
      if (ledger.rollout(keys.current()).flatMap(this::ownStep).equals(Optional.of(step))
          && !installer.install(release, ticket, workshop.probation(limit.toMillis()))) {
        Thread.sleep(LOOK_MILLIS);
      }
    } catch (StoreException away) {
      throw away;
    } catch (RefusedException refusal) {
      outcome = new Progress(ticket, Stage.FAILED, String.valueOf(refusal.getMessage()));
    } finally {
      own = outcome;
    }
  }

  /** A part that has not left by then goes on from its last checkpoint, so the upgrade proceeds. */
  private void drain(Duration limit) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!roles.agency().map(Drainable::drain).orElse(true) && System.nanoTime() - deadline < 0) {
      Thread.sleep(LOOK_MILLIS);
    }
  }

  /**
   * The last board of a chassis to have the old release keeps it until the new one has proved
   * itself.
   */
  private void standAside(BoardName partner, Rollout rollout, Duration limit, Mirror keys)
      throws InterruptedException {
    if (roles.leading()) {
      publish(keys);
    }
    insist(
        limit,
        () -> {
          if (roles.leading()) {
            roles.handOver();
          }
        },
        refusal -> true);
    insist(
        limit,
        () -> requireProof(partner, rollout, limit, keys),
        refusal -> refusal.reason() == Reason.UNAVAILABLE);
  }

  private void requireProof(BoardName partner, Rollout rollout, Duration limit, Mirror keys) {
    ReleaseId runs =
        ledger
            .status(keys.current())
            .report(partner)
            .orElseThrow(() -> new RefusedException(Reason.UNAVAILABLE, partner + " is silent"))
            .release();
    if (ownStep(rollout).orElseThrow().to().equals(runs)) {
      ReleaseId before =
          rollout.steps().stream()
              .filter(step -> step.board().equals(partner))
              .map(Step::from)
              .findAny()
              .orElse(runs);
      Calls.result(
          peers.call(partner, Calls.PROVE, new Calls.Proof(limit.toMillis() / 2, before), limit));
    }
  }

  /** A partner that has just restarted may need a moment. */
  private static void insist(Duration limit, Runnable work, Predicate<RefusedException> passing)
      throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (true) {
      try {
        work.run();
        return;
      } catch (RefusedException refusal) {
        if (!passing.test(refusal) || System.nanoTime() - deadline > 0) {
          throw refusal;
        }
        Thread.sleep(LOOK_MILLIS);
      }
    }
  }

  private BoardReport publish(Mirror keys) {
    // The attempt is read first: a commit in between must not pair its end with the old release.
    Progress progress =
        own != null ? own : installer.lastAttempt().map(Agent::progressOf).orElse(null);
    BoardReport report =
        new BoardReport(
            self,
            Workshop.idOf(installer.release()),
            installer.features(),
            installer.release().reads(),
            roles.leading(),
            progress);
    lease.id().ifPresent(held -> ledger.publish(keys.current(), report, held));
    return report;
  }

  private static Progress progressOf(Installer.Attempt attempt) {
    return switch (attempt.state()) {
      case TRIAL -> new Progress(attempt.ticket(), Stage.TRYING, "");
      case COMMITTED -> new Progress(attempt.ticket(), Stage.COMMITTED, "");
      case ROLLED_BACK ->
          new Progress(attempt.ticket(), Stage.FAILED, "it rolled back: " + attempt.cause());
    };
  }
}
