package rioja.updater;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.records.Alarm;
import rioja.cluster.store.Follower;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.Rollout.Step;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.platform.Board;
import rioja.platform.BoardName;

/**
 * Runs the {@link Conductor} on the active CNMS's board, or without one on the first controller.
 * Two that overlap do no harm, since each write compares the record that it was decided from.
 */
@Component(
    immediate = true,
    service = {})
public final class Podium {
  private final BoardName self;
  private final Roles roles;
  private final Ledger ledger;
  private final Follower follower;
  private Conductor conductor = new Conductor();

  @Activate
  public Podium(@Reference Board board, @Reference Store store, @Reference Roles roles) {
    self = board.name();
    this.roles = roles;
    ledger = new Ledger(store);
    follower = new Follower("rioja-rollout", store, Ledger.PREFIX, this::round);
    follower.start();
  }

  @Deactivate
  void stop() {
    follower.close();
  }

  private void round(Mirror mirror) {
    Snapshot keys = mirror.current();
    Optional<Rollout> rollout =
        ledger
            .rollout(keys)
            .filter(each -> !each.atRest() || each.state() == Rollout.State.FAILED)
            .filter(each -> conducts(ledger.status(keys)));
    List<Alarm> alarms =
        rollout.filter(each -> each.state() == Rollout.State.FAILED).stream()
            .map(
                failed ->
                    new Alarm(
                        "upgrade-failed",
                        "region",
                        String.join("; ", failed.failures()) + "; resume, undo or abort it"))
            .toList();
    roles.journal().ifPresent(journal -> journal.setAlarms("rollout", alarms));
    if (rollout.isEmpty()) {
      conductor = new Conductor();
      return;
    }
    Rollout next =
        conductor.advance(
            rollout.get(), ledger.status(keys), TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
    if (!next.equals(rollout.get()) && ledger.replace(keys, next)) {
      next.steps().stream()
          .filter(step -> !rollout.get().steps().contains(step))
          .forEach(this::record);
    }
  }

  private boolean conducts(UpgradeStatus status) {
    return roles
        .activeCnms()
        .flatMap(status::report)
        // Only a controller has a journal, in which to tell of the steps.
        .or(
            () ->
                status.boards().stream()
                    .min(
                        Comparator.comparing(
                            each -> !each.features().contains(Drafting.CONTROLLER))))
        .filter(report -> report.board().equals(self))
        .isPresent();
  }

  private void record(Step step) {
    roles
        .journal()
        .ifPresent(
            journal -> {
              switch (step.phase()) {
                case DONE ->
                    journal.record("board-upgraded", step.board().text(), "runs " + step.to());
                case FAILED ->
                    journal.record("upgrade-failed", step.board().text(), step.problem());
                case WAITING, UNDER_WAY -> {}
              }
            });
  }
}
