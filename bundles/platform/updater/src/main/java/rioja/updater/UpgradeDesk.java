package rioja.updater;

import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.peer.Nothing;
import rioja.cluster.peer.Peers;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.upgrade.BoardPlan;
import rioja.cluster.upgrade.BoardReport;
import rioja.cluster.upgrade.Inventory;
import rioja.cluster.upgrade.ReleaseId;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.Rollout.Phase;
import rioja.cluster.upgrade.Rollout.State;
import rioja.cluster.upgrade.Rollout.Step;
import rioja.cluster.upgrade.UpgradeOptions;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.cluster.upgrade.Upgrades;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Takes an operator's commands, on any board. Each is one write of the rollout, or none. */
@Component(immediate = true)
public final class UpgradeDesk implements Upgrades {
  /** Those that fetch from this board together. */
  private static final int AT_ONCE = 8;

  private static final Duration PREPARATION = Duration.ofMinutes(3);
  private static final Duration LISTING = Duration.ofSeconds(10);

  private final Peers peers;
  private final Workshop workshop;
  private final Ledger ledger;

  @Activate
  public UpgradeDesk(@Reference Store store, @Reference Peers peers, @Reference Workshop workshop) {
    this.peers = peers;
    this.workshop = workshop;
    ledger = new Ledger(store);
  }

  @Override
  public ReleaseId store(InputStream archive) {
    return workshop.store(archive);
  }

  @Override
  public List<BoardPlan> plan(String digest, List<BoardName> boards) {
    List<Calls.Prepared> prepared = prepare(boards, board -> digest);
    new Drafting(status(), prepared).formats();
    return prepared.stream().map(Calls.Prepared::plan).toList();
  }

  @Override
  public Rollout apply(String digest, List<BoardName> boards, UpgradeOptions options) {
    if (options.canary() != null
        && boards.stream()
            .noneMatch(board -> board.group().equals(String.valueOf(options.canary())))) {
      throw new RefusedException(
          Reason.BAD_INPUT, "the canary " + options.canary() + " has none of the boards " + boards);
    }
    Snapshot keys = ledger.read();
    requireIdle(keys);
    return start(
        keys, new Drafting(ledger.status(keys), prepare(boards, board -> digest)).upgrade(options));
  }

  @Override
  public UpgradeStatus status() {
    return ledger.status(ledger.read());
  }

  @Override
  public Rollout pause() {
    return change(
        "pause",
        EnumSet.of(State.RUNNING, State.PAUSED),
        last -> last.with(State.PAUSED, last.steps()));
  }

  @Override
  public Rollout resume() {
    return change(
        "resume",
        EnumSet.of(State.RUNNING, State.PAUSED, State.FAILED),
        last ->
            last.with(
                State.RUNNING,
                last.steps().stream()
                    .map(step -> step.phase() == Phase.FAILED ? step.in(Phase.WAITING, "") : step)
                    .toList()));
  }

  @Override
  public Rollout abort() {
    return change(
        "abort",
        EnumSet.complementOf(EnumSet.of(State.DONE)),
        last -> last.with(State.ABORTED, last.steps()));
  }

  @Override
  public Rollout undo() {
    Snapshot keys = ledger.read();
    requireIdle(keys);
    UpgradeStatus status = ledger.status(keys);
    Rollout last = last(keys);
    if (last.undoing()) {
      throw new RefusedException(
          Reason.CONFLICT, "the last rollout was an undo; resume that, or apply a release");
    }
    Map<BoardName, String> earlier = new LinkedHashMap<>();
    List<Step> silent = new ArrayList<>();
    for (Step step : last.steps()) {
      Optional<BoardReport> report = status.report(step.board());
      if (step.from().equals(step.to())) {
        continue;
      }
      if (report.isEmpty() && step.phase() != Phase.WAITING) {
        silent.add(step);
      } else if (report.filter(own -> own.release().equals(step.to())).isPresent()) {
        earlier.put(step.board(), step.from().digest());
      }
    }
    if (earlier.isEmpty() && silent.isEmpty()) {
      throw new RefusedException(
          Reason.CONFLICT, "no board runs the last upgrade, so there is nothing to undo");
    }
    List<Calls.Prepared> prepared =
        prepare(List.copyOf(earlier.keySet()), board -> Objects.requireNonNull(earlier.get(board)));
    return start(keys, new Drafting(status, prepared).undo(last.options(), silent));
  }

  @Override
  public Inventory inventory(List<BoardName> boards) {
    List<CompletableFuture<Inventory.Board>> calls =
        boards.stream()
            .map(board -> peers.call(board, Calls.LIST, new Nothing(), LISTING))
            .toList();
    List<Inventory.Board> answers =
        calls.stream()
            .flatMap(
                call -> call.thenApply(Stream::of).exceptionally(silence -> Stream.empty()).join())
            .toList();
    return new Inventory(
        answers,
        boards.stream()
            .filter(board -> answers.stream().noneMatch(each -> each.board().equals(board)))
            .toList());
  }

  @Override
  public Inventory.Board setFeature(BoardName board, String feature, boolean wanted) {
    return Calls.result(
        peers.call(
            board,
            Calls.FEATURE,
            new Calls.FeatureWish(feature, wanted),
            Workshop.TRIAL.multipliedBy(3)));
  }

  private List<Calls.Prepared> prepare(List<BoardName> boards, Function<BoardName, String> digest) {
    List<Calls.Prepared> prepared = new ArrayList<>();
    for (int first = 0; first < boards.size(); first += AT_ONCE) {
      List<CompletableFuture<Calls.Prepared>> calls =
          boards.subList(first, Math.min(boards.size(), first + AT_ONCE)).stream()
              .map(
                  board ->
                      peers.call(
                          board,
                          Calls.PREPARE,
                          new Calls.Prepare(digest.apply(board)),
                          PREPARATION))
              .toList();
      try {
        calls.forEach(call -> prepared.add(Calls.result(call)));
      } catch (RefusedException refusal) {
        String advice =
            refusal.reason() == Reason.UNAVAILABLE
                ? "; no board was changed. Leave it out with --boards"
                : "";
        throw new RefusedException(refusal.reason(), refusal.getMessage() + advice);
      }
    }
    return prepared;
  }

  private Rollout start(Snapshot keys, Rollout rollout) {
    if (!ledger.replace(keys, rollout)) {
      throw new RefusedException(
          Reason.CONFLICT, "another upgrade began meanwhile; see 'rioja upgrade status'");
    }
    return rollout;
  }

  private void requireIdle(Snapshot keys) {
    if (ledger
        .rollout(keys)
        .filter(last -> !last.atRest() || last.state() == State.PAUSED)
        .isPresent()) {
      throw new RefusedException(
          Reason.CONFLICT, "another upgrade is under way or paused; wait for it, or abort it");
    }
  }

  private Rollout last(Snapshot keys) {
    return ledger
        .rollout(keys)
        .orElseThrow(() -> new RefusedException(Reason.CONFLICT, "this region has had no upgrade"));
  }

  private Rollout change(String verb, Set<State> possible, UnaryOperator<Rollout> edit) {
    while (true) {
      Snapshot keys = ledger.read();
      Rollout last = last(keys);
      if (!possible.contains(last.state())) {
        throw new RefusedException(
            Reason.CONFLICT,
            "there is nothing to %s: the last upgrade is %s"
                .formatted(verb, last.state().name().toLowerCase(Locale.ROOT)));
      }
      Rollout next = edit.apply(last);
      if (ledger.replace(keys, next)) {
        return next;
      }
    }
  }
}
