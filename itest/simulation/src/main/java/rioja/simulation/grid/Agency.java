package rioja.simulation.grid;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rioja.agency.Counsel;
import rioja.agency.Library;
import rioja.agency.Premises;
import rioja.agency.Signboard;
import rioja.agency.Stint;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.fabric.DeviceName;
import rioja.grid.agent.Agent;
import rioja.grid.agent.Host;
import rioja.grid.core.Assignment;
import rioja.grid.core.Keys;
import rioja.grid.core.Presence;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.Capacity;
import rioja.platform.BoardName;
import rioja.simulation.Referee;

/** A board that runs the real stints. It stands in for their threads, and for its lease. */
final class Agency {
  static final long CHECKPOINT_MILLIS = 500;

  private static final long LEASE_MILLIS = 3000;

  final BoardName board;
  final Capacity capacity;

  /** The units that it really does in a tick. */
  int pace;

  boolean overloaded;
  boolean stopping;
  int stuckCores;
  @Nullable DeviceName endpoint;

  /** All that it has worked through, whether they came to count or not. */
  long unitsWorked;

  private final Province region;
  private final RecordFormat format = new RecordFormat();
  private final Map<String, Stint> stints = new TreeMap<>();
  private Life life;
  private Signboard signboard;
  private long lease = 1;
  private long renewedMillis;

  Agency(Province region, BoardName board, Capacity capacity) {
    this.region = region;
    this.board = board;
    this.capacity = capacity;
    pace = capacity.speed();
    life = new Life(region, board.text());
    signboard = new Signboard(life, format);
  }

  Life life() {
    return life;
  }

  Counsel counsel() {
    return new Counsel(premises());
  }

  void restartIfDead() {
    if (!life.isAlive()) {
      region.world.note(board + " starts");
      life = new Life(region, board.text());
      signboard = new Signboard(life, format);
      stints.clear();
    }
  }

  void tick() {
    long now = region.world.nowMillis();
    renewedMillis = life.isRunning() || !region.etcdUp ? now : renewedMillis;
    if (now - renewedMillis > LEASE_MILLIS && region.etcd.get(Keys.PRESENT + board).isPresent()) {
      region.etcd.commit(
          new Transaction(List.of(), List.of(new Write.Delete(Keys.PRESENT + board))));
      lease++;
    }
    life.act(this::work);
  }

  /** The stints go first, so that one that has thawed tries to write before it hears the news. */
  private void work() {
    List.copyOf(stints.values()).stream()
        .filter(stint -> !stint.giveUpIfHung())
        .forEach(Stint::step);
    Set<String> held = new HashSet<>();
    for (KeyValue entry : life.read(Keys.work(board)).entries().values()) {
      String right = entry.key() + "@" + entry.created();
      Assignment assignment = format.read(entry.value(), Assignment.class).orElseThrow();
      held.add(right);
      stints
          .computeIfAbsent(right, any -> new Stint(premises(), entry, assignment))
          .hear(assignment);
    }
    stints.keySet().retainAll(held);
    signboard.show(
        new Presence(board, capacity, stuckCores, endpoint, condition()), new LeaseId(lease));
    if (stopping) {
      stints.values().forEach(Stint::leave);
    }
  }

  private Presence.Condition condition() {
    if (stopping) {
      return Presence.Condition.STOPPING;
    }
    return overloaded ? Presence.Condition.OVERLOADED : Presence.Condition.CALM;
  }

  private Premises premises() {
    return new Premises(
        board,
        new Host(board.text(), Optional.of(Path.of("data"))),
        life,
        format,
        this::borrow,
        region.world::nowMillis,
        CHECKPOINT_MILLIS);
  }

  private Library.Loan borrow(AgentInfo agent) {
    Referee.require(
        life.get(Keys.CODE + agent.digest()).isPresent(), () -> "etcd lacks the code of " + agent);
    return new Library.Loan() {
      @Override
      public Agent agent() {
        return new Census(Agency.this, agent.version());
      }

      @Override
      public void close() {}
    };
  }
}
