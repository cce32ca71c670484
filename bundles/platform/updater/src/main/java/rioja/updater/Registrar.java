package rioja.updater;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Peers;
import rioja.cluster.peer.Responder;
import rioja.cluster.records.Alarm;
import rioja.cluster.store.Follower;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.cluster.upgrade.BoardReport;
import rioja.cluster.upgrade.Replacement;
import rioja.cluster.upgrade.Replacement.State;
import rioja.cluster.upgrade.Replacements;
import rioja.launcher.api.Installer;
import rioja.platform.Board;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * Keeps the enrolments in etcd level with this board's {@link Papers}, and enrols this board: at
 * once if it is the first of its name, and as a spare once it has caught up.
 */
@Component(immediate = true, configurationPid = "rioja.updater")
public final class Registrar implements Replacements, Responder {
  /** Each attempt to fetch a release writes to flash. */
  private static final Duration REST_WHEN_STUCK = Duration.ofMinutes(1);

  private final BoardName self;
  private final boolean spare;
  private final Store store;
  private final Papers papers;
  private final Roles roles;
  private final CatchUp catchUp;
  private final Follower follower;
  private volatile CatchUp.Step latest = new CatchUp.Step(State.CATCHING_UP, "it waits for etcd");
  private @Nullable Snapshot levelled;
  private long triedAtNanos;

  @Activate
  public Registrar(
      @Reference Board board,
      @Reference Installer installer,
      @Reference Store store,
      @Reference Peers peers,
      @Reference Papers papers,
      @Reference Roles roles,
      @Reference Workshop workshop,
      Workshop.Config config) {
    self = board.name();
    spare = config.spare();
    this.store = store;
    this.papers = papers;
    this.roles = roles;
    catchUp = new CatchUp(self, installer, peers, roles, workshop);
    follower = new Follower("rioja-registrar", store, Enrolment.PREFIX, this::round);
    follower.start();
  }

  @Deactivate
  void stop() {
    follower.close();
  }

  @Override
  public List<Handler<?, ?>> handlers() {
    return List.of(
        Handler.of(
            Calls.STANDING,
            nothing -> catchUp.standing(papers.granted() ? CatchUp.Step.DONE : latest)));
  }

  @Override
  public Replacement begin(BoardName board) {
    while (true) {
      Snapshot keys = store.read(Enrolment.PREFIX);
      Enrolment present = enrolment(keys, board);
      if (present.equals(Enrolment.none(board))) {
        throw new RefusedException(
            Reason.NOT_FOUND, "no " + board + " was ever in service, so one joins by itself");
      }
      if (isAtWork(board)) {
        throw new RefusedException(
            Reason.CONFLICT,
            board + " is alive and in service, or was a moment ago; switch it off first");
      }
      if (present.vacant() || put(keys, present.vacated())) {
        return status(board);
      }
    }
  }

  @Override
  public Replacement status(BoardName board) {
    List<String> revoked = enrolment(store.read(Enrolment.PREFIX), board).revoked();
    return catchUp
        .ask(board)
        .map(its -> new Replacement(board, its.state(), its.detail(), revoked))
        .orElse(new Replacement(board, State.ABSENT, "it does not answer", revoked));
  }

  /** A board may be too busy to answer, or be heard only by its doorbells. */
  private boolean isAtWork(BoardName board) {
    return roles.hears(board)
        || catchUp.ask(board).filter(its -> its.state() == State.IN_SERVICE).isPresent()
        || catchUp.workshop().region().report(board).filter(BoardReport::leading).isPresent();
  }

  private Enrolment enrolment(Snapshot keys, BoardName board) {
    return merged(keys).getOrDefault(Enrolment.none(board).key(), Enrolment.none(board));
  }

  private void round(Mirror mirror) {
    Snapshot keys = mirror.current();
    if (!keys.equals(levelled) && !level(keys)) {
      follower.wake();
      return;
    }
    papers.file(papers.enrolments());
    papers.serial().ifPresent(serial -> latest = advance(keys, serial));
    roles.journal().ifPresent(journal -> journal.setAlarms("enrolment", alarms()));
  }

  /** Takes over what is stored and puts back what etcd has lost. Tells whether they now agree. */
  private boolean level(Snapshot keys) {
    List<Enrolment> all = List.copyOf(merged(keys).values());
    papers.file(all);
    Optional<Enrolment> lost =
        all.stream().filter(each -> !stored(keys, each.key()).equals(Optional.of(each))).findAny();
    lost.ifPresentOrElse(each -> put(keys, each), () -> levelled = keys);
    return lost.isEmpty();
  }

  private CatchUp.Step advance(Snapshot keys, String serial) {
    Enrolment own = papers.ownEnrolment();
    if (own.revoked().contains(serial)) {
      return new CatchUp.Step(State.REVOKED, "its certificate is revoked; flash it again");
    }
    if (!papers.granted() && !own.vacant()) {
      return new CatchUp.Step(
          State.UNEXPECTED,
          "another board has its name; if that one is dead, run 'rioja board replace "
              + self
              + "'");
    }
    if (spare && own.equals(Enrolment.none(self))) {
      return new CatchUp.Step(
          State.UNEXPECTED,
          "it was flashed as a spare, but no board of its name is known yet; start the other"
              + " boards, or flash it without --spare");
    }
    CatchUp.Step step = papers.granted() || own.revoked().isEmpty() ? CatchUp.Step.DONE : catchUp();
    if (step.equals(CatchUp.Step.DONE) && !own.certificates().contains(serial)) {
      put(keys, own.with(List.of(serial)));
      return new CatchUp.Step(State.CATCHING_UP, "it is being enrolled");
    }
    return step;
  }

  private CatchUp.Step catchUp() {
    if (latest.state() == State.STUCK
        && System.nanoTime() - triedAtNanos < REST_WHEN_STUCK.toNanos()) {
      return latest;
    }
    triedAtNanos = System.nanoTime();
    return catchUp.next();
  }

  private List<Alarm> alarms() {
    return switch (latest.state()) {
      case REVOKED -> List.of(new Alarm("certificate-revoked", self.text(), latest.detail()));
      case UNEXPECTED, STUCK -> List.of(new Alarm("spare-held", self.text(), latest.detail()));
      default -> List.of();
    };
  }

  private Map<String, Enrolment> merged(Snapshot keys) {
    Map<String, Enrolment> all = new TreeMap<>();
    papers
        .format()
        .readAll(keys.under(Enrolment.PREFIX), Enrolment.class)
        .forEach(stored -> all.put(stored.key(), stored));
    papers.enrolments().forEach(copy -> all.merge(copy.key(), copy, Enrolment::merged));
    return all;
  }

  private Optional<Enrolment> stored(Snapshot keys, String key) {
    return keys.get(key).flatMap(entry -> papers.format().read(entry.value(), Enrolment.class));
  }

  private boolean put(Snapshot over, Enrolment next) {
    return store.commit(
        new Transaction(
            List.of(over.unchanged(next.key())),
            List.of(new Write.Put(next.key(), papers.format().write(next)))));
  }
}
