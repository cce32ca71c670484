package rioja.updater;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import rioja.cluster.peer.Nothing;
import rioja.cluster.peer.Peers;
import rioja.cluster.upgrade.BoardReport;
import rioja.cluster.upgrade.ReleaseId;
import rioja.cluster.upgrade.Replacement.State;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.launcher.api.Installer;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * Brings a spare to the release and the site of a board in service, best its partner. All that it
 * must remember is with the launcher, so the release that it installs may replace it.
 */
record CatchUp(BoardName self, Installer installer, Peers peers, Roles roles, Workshop workshop) {
  private static final Duration ENQUIRY = Duration.ofSeconds(5);

  /** How far a board has come, with a sentence on what it waits for. */
  record Step(State state, String detail) {
    static final Step DONE = new Step(State.IN_SERVICE, "");
  }

  Calls.Standing standing(Step step) {
    return new Calls.Standing(
        self,
        step.state(),
        step.detail(),
        Workshop.idOf(installer.release()),
        roles.siteRevision().orElse(null));
  }

  Optional<Calls.Standing> ask(BoardName board) {
    try {
      return Optional.of(Calls.result(peers.call(board, Calls.STANDING, new Nothing(), ENQUIRY)));
    } catch (RefusedException silence) {
      return Optional.empty();
    }
  }

  /** Begins whatever is due. */
  Step next() {
    if (installer
        .lastAttempt()
        .filter(a -> a.state() == Installer.Attempt.State.TRIAL)
        .isPresent()) {
      return new Step(State.CATCHING_UP, "a release is on trial");
    }
    UpgradeStatus region = workshop.region();
    Optional<Calls.Standing> model = Optional.empty();
    boolean allAnswered = true;
    for (BoardName other : othersNearestFirst(region)) {
      Optional<Calls.Standing> answer = ask(other);
      allAnswered &= answer.isPresent();
      model = answer.filter(its -> its.state() == State.IN_SERVICE);
      if (model.isPresent()) {
        break;
      }
    }
    if (model.isEmpty() && !allAnswered) {
      return new Step(State.CATCHING_UP, "it waits for a board in service to answer");
    }
    ReleaseId running = Workshop.idOf(installer.release());
    ReleaseId wanted =
        model.map(Calls.Standing::release).or(() -> lastRolledOut(region)).orElse(running);
    if (!wanted.equals(running)) {
      return install(wanted, model.map(Calls.Standing::board).orElse(self));
    }
    return hasSiteOf(model) ? Step.DONE : new Step(State.CATCHING_UP, "it waits for the site");
  }

  private List<BoardName> othersNearestFirst(UpgradeStatus region) {
    return region.boards().stream()
        .filter(report -> !report.board().equals(self))
        .sorted(
            Comparator.comparing((BoardReport each) -> !each.board().group().equals(self.group()))
                .thenComparing(each -> !each.leading()))
        .map(BoardReport::board)
        .toList();
  }

  /** What the dead board ran, for a spare that finds no other board alive. */
  private Optional<ReleaseId> lastRolledOut(UpgradeStatus region) {
    return Stream.ofNullable(region.rollout())
        .flatMap(rollout -> rollout.steps().stream())
        .filter(step -> step.board().equals(self) && step.phase() == Rollout.Phase.DONE)
        .map(Rollout.Step::to)
        .findAny();
  }

  private boolean hasSiteOf(Optional<Calls.Standing> model) {
    return !installer.features().contains(Drafting.CONTROLLER)
        || model
            .map(Calls.Standing::site)
            .map(Optional::of)
            .orElseGet(roles::siteRevision)
            .equals(roles.siteRevision());
  }

  private Step install(ReleaseId wanted, BoardName source) {
    String ticket = "spare." + wanted.digest();
    Optional<Installer.Attempt> failed =
        installer
            .lastAttempt()
            .filter(last -> last.ticket().equals(ticket))
            .filter(last -> last.state() == Installer.Attempt.State.ROLLED_BACK);
    if (failed.isPresent()) {
      return stuck(wanted, "it rolled back: " + failed.get().cause());
    }
    try {
      Path release = workshop.obtain(wanted.digest(), source);
      installer.install(release, ticket, workshop.probation(Workshop.TRIAL.toMillis()));
      return new Step(State.CATCHING_UP, "it installs " + wanted);
    } catch (RefusedException refusal) {
      return refusal.reason() == Reason.UNAVAILABLE
          ? new Step(State.CATCHING_UP, "it fetches " + wanted + " from " + source)
          : stuck(wanted, String.valueOf(refusal.getMessage()));
    }
  }

  private Step stuck(ReleaseId wanted, String why) {
    return new Step(
        State.STUCK,
        "it needs the release %s (%s); flash it with that, or use 'rioja upgrade apply --boards %s'"
            .formatted(wanted, why, self));
  }
}
