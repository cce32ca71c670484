package rioja.simulation.grid;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Transaction;
import rioja.fabric.DeviceName;
import rioja.grid.core.Assignment;
import rioja.grid.core.Job;
import rioja.grid.core.Keys;
import rioja.grid.core.Part;
import rioja.grid.jobs.Capacity;
import rioja.gridmanager.Dispatcher;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.simulation.Referee;
import rioja.simulation.network.MemoryEtcd;

/** One region: its etcd, its agencies, and whichever board is its manager. */
final class Province {
  private static final long LEASE_MILLIS = 5000;

  final World world;
  final RegionName name;
  final MemoryEtcd etcd = new MemoryEtcd();
  final List<Agency> agencies = new ArrayList<>();
  final Map<DeviceName, Integer> hops = new HashMap<>();
  boolean etcdUp = true;

  private final RecordFormat format = new RecordFormat();

  /** Deposed ones too, since a frozen manager wakes up and goes on. */
  private final List<Manager> managers = new ArrayList<>();

  private long renewedMillis;

  Province(World world, RegionName name) {
    this.world = world;
    this.name = name;
    elect();
  }

  /** {@code speed} is in units a tick. */
  Agency addAgency(int cores, int speed) {
    Agency agency =
        new Agency(
            this,
            new BoardName(name + "w" + agencies.size()),
            new Capacity(cores, 256 * cores, speed));
    agencies.add(agency);
    return agency;
  }

  Manager manager() {
    return managers.get(managers.size() - 1);
  }

  /** Asks whichever manager is active, until one has answered. */
  <T> T ask(Function<Dispatcher, T> question) {
    return request((grid, reply) -> reply.complete(question.apply(grid)));
  }

  <T> T request(BiConsumer<Dispatcher, CompletableFuture<T>> work) {
    while (true) {
      Manager asked = manager();
      CompletableFuture<T> reply = asked.request(work);
      world.await("the manager's answer", () -> reply.isDone() || !asked.equals(manager()));
      try {
        if (reply.isDone()) {
          return world.await(reply);
        }
      } catch (RefusedException refusal) {
        if (refusal.reason() != RefusedException.Reason.UNAVAILABLE) {
          throw refusal;
        }
      }
    }
  }

  void tick() {
    renewedMillis = manager().life.isRunning() || !etcdUp ? world.nowMillis() : renewedMillis;
    if (world.nowMillis() - renewedMillis > LEASE_MILLIS) {
      elect();
    }
    managers.removeIf(each -> !each.life.isAlive() && !each.equals(manager()));
    List.copyOf(managers).forEach(each -> each.tick(each.equals(manager())));
    agencies.forEach(Agency::tick);
  }

  /** Makes a write, and then checks what must hold after every one. */
  boolean commit(Transaction transaction) {
    List<Guard> guards =
        transaction.guards().stream()
            .filter(guard -> !(world.unfenced && guard instanceof Guard.Created))
            .toList();
    boolean made = etcd.commit(new Transaction(guards, transaction.writes()));
    if (made
        && transaction.writes().stream().anyMatch(write -> write.key().startsWith(Keys.PARTS))) {
      flaw().ifPresent(flaw -> world.after(0, () -> Referee.require(false, () -> flaw)));
    }
    return made;
  }

  <T extends Record> List<T> stored(String prefix, Class<T> type) {
    return format.readAll(etcd.read(prefix).under(prefix), type);
  }

  private Optional<String> flaw() {
    for (Job job : stored(Keys.JOBS, Job.class)) {
      long next = job.workload().from();
      for (Part part : stored(Keys.parts(job.id()), Part.class)) {
        next = part.progress().from() == next ? part.progress().end() : -1;
      }
      if (next != job.workload().end()) {
        return Optional.of("the parts of job %s do not cover its units once".formatted(job.id()));
      }
    }
    return agencies.stream()
        .filter(
            each ->
                stored(Keys.work(each.board), Assignment.class).stream()
                        .mapToInt(work -> work.job().request().demand().cores())
                        .sum()
                    > each.capacity.cores())
        .findFirst()
        .map(each -> each.board + " has more parts than cores");
  }

  private void elect() {
    long term = etcd.revision() + 1;
    renewedMillis = world.nowMillis();
    managers.add(
        new Manager(this, new CnmsRole.Voice(name, term, etcd.install("/CNMS", "term " + term))));
  }
}
