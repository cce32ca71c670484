package rioja.simulation.grid;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import rioja.cluster.access.Caller;
import rioja.grid.core.Keys;
import rioja.grid.jobs.Capacity;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobRequest;
import rioja.grid.jobs.JobView;
import rioja.gridmanager.Dispatcher;
import rioja.platform.BoardName;
import rioja.simulation.Referee;
import rioja.simulation.Run;
import rioja.simulation.Violation;

/**
 * One seeded run: jobs of all sorts go through a storm of faults, and must all end rightly after
 * it.
 */
public final class GridSimulation implements Run {
  private record Ticket(Province region, JobView job, Set<JobView.State> ends) {}

  private final World world;
  private final SplittableRandom random;
  private final List<Ticket> tickets = new ArrayList<>();
  private final List<Runnable> faults =
      List.of(
          () -> agency().life().kill(),
          () -> agency().life().freeze(world().random.nextLong(8000)),
          () -> doom(agency().life()),
          () -> doom(agency().life()),
          () -> doom(region().manager().life),
          () -> region().manager().life.kill(),
          this::drain,
          this::overload,
          this::loseEtcd,
          this::loseCalls,
          this::cancel,
          this::publish);
  private int inflicted;

  /** With {@code unfenced}, a planted bug lets an agency write a part that it has lost. */
  public GridSimulation(long seed, boolean unfenced) {
    world = new World(seed);
    world.unfenced = unfenced;
    random = world.random;
    for (int regions = random.nextInt(1, 4); regions > 0; regions--) {
      Province region = world.addRegion();
      for (int agencies = random.nextInt(1, 5); agencies > 0; agencies--) {
        region.addAgency(random.nextInt(1, 3), random.nextInt(1, 9));
      }
    }
  }

  @Override
  public Optional<String> run() {
    try {
      play();
      return Optional.empty();
    } catch (RuntimeException violation) {
      return Optional.of(
          "at %d ms: %s"
              .formatted(
                  world.nowMillis(),
                  violation instanceof Violation ? violation.getMessage() : violation));
    }
  }

  @Override
  public int faults() {
    return inflicted;
  }

  @Override
  public String story() {
    return String.join("\n", world.journal);
  }

  private void play() {
    world.run(100);
    world.regions.forEach(region -> region.ask(grid -> grid.publish(new byte[] {1})));
    for (int n = random.nextInt(4, 12); n > 0; n--) {
      if (tickets.isEmpty() || random.nextInt(3) == 0) {
        submit(region());
      }
      world.run(random.nextLong(1500));
      faults.get(random.nextInt(faults.size())).run();
      inflicted++;
      world.after(
          random.nextLong(8000),
          () -> world.regions.forEach(region -> region.agencies.forEach(Agency::restartIfDead)));
    }
    relent();
    tickets.forEach(this::judge);
    for (Province region : world.regions) {
      world.await(
          "every job of " + region.name + " to end",
          () -> region.etcd.read(Keys.JOBS).entries().isEmpty());
      for (String prefix : List.of(Keys.PARTS, Keys.WORK, "/rioja/grid/chunks/checkpoints/")) {
        Set<String> left = region.etcd.read(prefix).entries().keySet();
        Referee.require(left.isEmpty(), () -> region.name + " is left with " + left);
      }
    }
  }

  private void relent() {
    world.run(Life.FREEZE_MILLIS);
    world.loss = 0;
    for (Province region : world.regions) {
      region.manager().life.doom(Life.Blow.DEATH, -1);
      for (Agency agency : region.agencies) {
        agency.life().doom(Life.Blow.DEATH, -1);
        agency.restartIfDead();
      }
      world.run(100);
      region.agencies.forEach(agency -> region.ask(grid -> resume(grid, agency)));
    }
  }

  private void submit(Province region) {
    Map<String, String> arguments = new TreeMap<>();
    long units = random.nextBoolean() ? random.nextLong(200) : random.nextLong(6000);
    arguments.put("units", Long.toString(units));
    arguments.put("padding", random.nextInt(3) == 0 ? "2000" : "0");
    String how =
        List.of("throw", "hang", region.agencies.get(0).board.text()).get(random.nextInt(3));
    boolean odd = units > 0 && random.nextInt(4) == 0;
    if (odd) {
      arguments.put("bad", Long.toString(random.nextLong(units)));
      arguments.put("how", how);
    }
    JobRequest request =
        new JobRequest(
            Census.NAME,
            arguments,
            Capacity.LEAST,
            random.nextInt(4) == 0 ? random.nextInt(1, 3) : null,
            null,
            10);
    region.agencies.get(0).restartIfDead();
    region.agencies.get(0).life().doom(Life.Blow.DEATH, -1);
    JobView job = region.request((grid, reply) -> grid.submit(request, Caller.ROOT, reply));
    world.note("%s takes job %s: %s".formatted(region.name, job.id(), arguments));
    boolean fails = odd && how.matches("throw|hang");
    tickets.add(
        new Ticket(region, job, EnumSet.of(fails ? JobView.State.ERROR : JobView.State.DONE)));
  }

  private void judge(Ticket ticket) {
    JobId id = ticket.job().id();
    Province region = ticket.region();
    world.await(
        "job %s of %s to end".formatted(id, region.name),
        () -> region.etcd.get(Keys.job(id)).isEmpty());
    JobView ended = region.ask(grid -> grid.job(id, Caller.ROOT));
    Referee.require(
        ticket.ends().contains(ended.state()),
        () -> "job %s of %s is %s: %s".formatted(id, region.name, ended.state(), ended.note()));
    if (ended.state() == JobView.State.DONE) {
      String result = region.ask(grid -> grid.result(id, Caller.ROOT, false).join());
      Referee.require(
          result.equals(Census.result(ended.units(), ticket.job().agent().version())),
          () -> "job %s of %s has the wrong result".formatted(id, region.name));
    }
  }

  private void doom(Life life) {
    List<Life.Blow> blows = List.of(Life.Blow.values());
    life.doom(blows.get(random.nextInt(blows.size())), random.nextInt(8));
  }

  private void drain() {
    Province region = region();
    Agency agency = region.agencies.get(random.nextInt(region.agencies.size()));
    world.note(agency.board + " is drained");
    region.<Void>request((grid, reply) -> grid.drain(agency.board, reply));
  }

  private void overload() {
    Agency agency = agency();
    agency.overloaded = !agency.overloaded;
    agency.pace = agency.overloaded ? 1 : agency.capacity.speed();
  }

  private void loseEtcd() {
    Province region = region();
    world.note(region.name + " loses etcd");
    region.etcdUp = false;
    world.after(random.nextLong(6000), () -> region.etcdUp = true);
  }

  private void loseCalls() {
    world.loss = world.loss > 0 ? 0 : random.nextDouble(0.3);
  }

  private void cancel() {
    Ticket ticket = tickets.get(random.nextInt(tickets.size()));
    ticket.ends().add(JobView.State.CANCELLED);
    ticket.region().ask(grid -> grid.cancel(ticket.job().id(), Caller.ROOT));
  }

  private void publish() {
    byte[] jar = new byte[random.nextInt(1, 2000)];
    jar[0] = (byte) (2 + inflicted);
    region().ask(grid -> grid.publish(jar));
  }

  private static BoardName resume(Dispatcher grid, Agency agency) {
    grid.resume(agency.board);
    return agency.board;
  }

  private World world() {
    return world;
  }

  private Province region() {
    return world.regions.get(random.nextInt(world.regions.size()));
  }

  private Agency agency() {
    List<Agency> agencies = region().agencies;
    return agencies.get(random.nextInt(agencies.size()));
  }
}
