package rioja.agency.component;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.osgi.framework.BundleContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.agency.Counsel;
import rioja.agency.Desk;
import rioja.agency.Premises;
import rioja.agency.Signboard;
import rioja.agency.Stint;
import rioja.cluster.peer.Handler;
import rioja.cluster.store.Follower;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Lease;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.fabric.DeviceName;
import rioja.grid.agent.Host;
import rioja.grid.agent.Workload;
import rioja.grid.core.Assignment;
import rioja.grid.core.Errands;
import rioja.grid.core.Keys;
import rioja.grid.core.Presence;
import rioja.grid.jobs.Capacity;
import rioja.platform.Board;

/** Follows this board's assignments, and keeps a thread on each. */
final class Agency {
  private static final Logger LOG = LoggerFactory.getLogger(Agency.class);
  private static final Duration TTL = Duration.ofSeconds(3);
  private static final long OVERLOAD_MILLIS = 30_000;
  private static final long LEAVING_MILLIS = 3000;
  private static final int MOST_SPLITS = 32;

  /** Few, since each may hold a whole result. */
  private static final int MOST_MERGES = 4;

  /**
   * What the operator has set.
   *
   * @param share of each core
   */
  record Terms(
      int cores,
      double share,
      Optional<DeviceName> endpoint,
      Optional<Path> data,
      long checkpointMillis,
      long lingerMillis) {}

  /** A new assignment of the same part is another. */
  private record Right(String key, long created) {}

  private final Terms terms;
  private final Premises premises;
  private final Bundles bundles;
  private final Signboard signboard;
  private final Follower follower;
  private final Lease lease;
  private final Desk<Errands.Split, Workload> splits;
  private final Desk<Errands.Merge, Errands.Result> merges;
  private final Map<Right, Hand> hands = new HashMap<>();
  private final Laggards laggards = new Laggards();

  private volatile long calmAtMillis = Long.MIN_VALUE;
  private int speed;

  Agency(Board board, Store store, BundleContext context, Terms terms) {
    this.terms = terms;
    RecordFormat format = new RecordFormat();
    bundles = new Bundles(context, new Depot(board, store, format)::fetch, Agency::nowMillis);
    premises =
        new Premises(
            board.name(),
            new Host(board.name().text(), terms.data()),
            store,
            format,
            bundles,
            Agency::nowMillis,
            terms.checkpointMillis());
    Counsel counsel = new Counsel(premises);
    splits = new Desk<>(counsel::split, MOST_SPLITS, Agency::nowMillis);
    merges = new Desk<>(counsel::merge, MOST_MERGES, Agency::nowMillis);
    signboard = new Signboard(store, format);
    follower = new Follower("rioja-agency", store, Keys.work(board.name()), this::round);
    lease = store.lease(TTL, follower::wake);
  }

  void start() {
    follower.start();
  }

  List<Handler<?, ?>> handlers() {
    return List.of(
        new Handler<>(Errands.SPLIT, (caller, errand) -> splits.take(errand.agent(), errand)),
        new Handler<>(Errands.MERGE, (caller, errand) -> merges.take(errand.agent(), errand)));
  }

  /** Each part is saved and given back, so that it goes on elsewhere at once. */
  void stop() throws InterruptedException {
    follower.close();
    splits.close();
    merges.close();
    if (!hands.isEmpty()) {
      // Else the manager would hand the parts straight back.
      ifEtcdAnswers(() -> show(Presence.Condition.STOPPING));
    }
    hands.values().forEach(hand -> hand.stint().leave());
    long deadline = nowMillis() + LEAVING_MILLIS;
    for (Hand hand : hands.values()) {
      hand.join(deadline - nowMillis());
      hand.dismiss();
    }
    ifEtcdAnswers(() -> signboard.takeDown(premises.board()));
    lease.close();
    bundles.close();
  }

  private void round(Mirror work) {
    if (speed == 0) {
      speed = (int) Math.max(1, Math.round(Speedometer.measure() * terms.share()));
    }
    splits.expire();
    merges.expire();
    Set<Right> held = new HashSet<>();
    for (KeyValue entry : work.current().entries().values()) {
      Right right = new Right(entry.key(), entry.created());
      held.add(right);
      premises
          .format()
          .read(entry.value(), Assignment.class)
          .ifPresent(assignment -> take(right, entry, assignment));
    }
    for (Right right : List.copyOf(hands.keySet())) {
      oversee(right, held.contains(right));
    }
    bundles.removeUnused(terms.lingerMillis());
    show(nowMillis() < calmAtMillis ? Presence.Condition.OVERLOADED : Presence.Condition.CALM);
  }

  private void take(Right right, KeyValue entry, Assignment assignment) {
    hands
        .computeIfAbsent(
            right,
            any ->
                new Hand(
                    new Stint(premises, entry, assignment),
                    assignment,
                    () ->
                        new Governor(
                            terms.share(), () -> calmAtMillis = nowMillis() + OVERLOAD_MILLIS)))
        .stint()
        .hear(assignment);
  }

  private void oversee(Right right, boolean assigned) {
    Hand hand = requireNonNull(hands.get(right));
    if (!assigned) {
      hands.remove(right);
    }
    if (!assigned || hand.stint().giveUpIfHung()) {
      hand.dismiss();
      laggards.add(hand.thread(), hand.cores(), nowMillis());
    }
  }

  private void show(Presence.Condition condition) {
    int memory = (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() >> 20);
    Presence presence =
        new Presence(
            premises.board(),
            new Capacity(terms.cores(), memory, speed),
            laggards.stuckCores(nowMillis()),
            terms.endpoint().orElse(null),
            condition);
    lease.id().ifPresent(id -> signboard.show(presence, id));
  }

  private static void ifEtcdAnswers(Runnable notice) {
    try {
      notice.run();
    } catch (StoreException away) {
      LOG.info("This agency's place ends with its lease: {}", away.getMessage());
    }
  }

  private static long nowMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
