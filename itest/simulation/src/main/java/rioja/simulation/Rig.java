package rioja.simulation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.BooleanSupplier;
import rioja.cluster.records.Alarm;
import rioja.driver.cps.CpsDriver;
import rioja.driver.rxs.RxsDriver;
import rioja.driver.standard.StandardDriver;
import rioja.fabric.PortRef;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Site;
import rioja.lab.twin.Blueprints;
import rioja.nms.Pace;
import rioja.nms.report.Happening;
import rioja.role.Timing;
import rioja.routing.astar.AStarEngine;
import rioja.site.SiteFiles;
import rioja.twin.Twin;

/**
 * A site on one thread and a simulated clock: the twin, and controllers that run the real election
 * and the real manager. Ethernet and etcd are models. What names no chassis is about the first.
 */
public final class Rig {
  /** Far longer than any takeover, quarantine aside. */
  static final long PATIENCE_MILLIS = 30_000;

  private record Appointment(long atMillis, long order, Runnable action) {}

  private final Twin twin;
  private final List<Crew> crews = new ArrayList<>();
  private final List<Controller> controllers = new ArrayList<>();
  private final List<SwitchDriver> drivers =
      new ArrayList<>(List.of(new StandardDriver(), new CpsDriver(), new RxsDriver()));
  private final Set<PortRef> disabledPorts = new HashSet<>();
  private final List<Happening> journal = new ArrayList<>();
  private final EtcdModel etcd = new EtcdModel();
  private final Queue<Appointment> agenda =
      new PriorityQueue<>(
          Comparator.comparingLong(Appointment::atMillis).thenComparingLong(Appointment::order));
  private final List<Runnable> checks = new ArrayList<>();
  private Optional<RoutingEngine> engine = Optional.of(new AStarEngine());
  private Timing timing = Timing.DEFAULT;
  private Pace pace = Pace.DEFAULT;
  private Site site;
  private long revision = 1;
  private long nowMillis;
  private long appointments;

  /** Hardware as the site file describes it, cold, with no controller started. */
  public Rig(String siteFile) {
    this(siteFile, siteFile);
  }

  /** The same, where the hardware is not quite what the controllers are told. */
  public Rig(String hardware, String siteFile) {
    Site built = new SiteFiles().read("hardware", hardware);
    site = hardware.equals(siteFile) ? built : new SiteFiles().read("site", siteFile);
    twin = new Twin(Blueprints.of(built));
    built.chassis().forEach(chassis -> crews.add(new Crew(this, chassis)));
    crews.forEach(crew -> controllers.addAll(crew.controllers()));
  }

  public Twin twin() {
    return twin;
  }

  public Chassis chassis() {
    return crews.get(0).chassis();
  }

  /** One for each chassis of the hardware, whether or not the site in force lists it. */
  public List<Crew> crews() {
    return crews;
  }

  public Crew crew(String chassis) {
    return crews.stream()
        .filter(crew -> crew.name().text().equals(chassis))
        .findFirst()
        .orElseThrow();
  }

  /** Those of all chassis. */
  public List<Controller> controllers() {
    return controllers;
  }

  public Controller controller(int rank) {
    return controllers.get(rank);
  }

  /** The board that can run and leads in the latest term. */
  public Optional<Controller> primary() {
    return crews.get(0).primary();
  }

  public List<SwitchDriver> drivers() {
    return drivers;
  }

  /** The ports that the operator has shut. */
  public Set<PortRef> disabledPorts() {
    return disabledPorts;
  }

  /** The events of all boards. */
  public List<Happening> journal() {
    return journal;
  }

  public EtcdModel etcd() {
    return etcd;
  }

  public long nowMillis() {
    return nowMillis;
  }

  public void useEngine(Optional<RoutingEngine> installed) {
    engine = installed;
  }

  /** Takes effect on the boards that start from now on. */
  public void useSettings(Timing heartbeats, Pace sweeps) {
    timing = heartbeats;
    pace = sweeps;
  }

  /** Puts a new revision of the site in force. The hardware stays as it is. */
  public void apply(String siteFile) {
    site = new SiteFiles().read("site", siteFile);
    revision++;
  }

  /** Starts every controller of the site that is not running, and waits as {@link #settle} does. */
  public ChassisView startAll() {
    crews.stream().filter(Crew::inSite).forEach(c -> c.controllers().forEach(Controller::start));
    await("all boards to know their roles", this::rolesAgreed);
    return settle();
  }

  /** Whether the roles are agreed in every chassis that is at work. */
  public boolean rolesAgreed() {
    return crewsAtWork().stream().allMatch(Crew::rolesAgreed);
  }

  /** Does what {@code rioja wait} does for every chassis that is at work, and gives the first. */
  public ChassisView settle() {
    return crewsAtWork().stream().map(Crew::settle).toList().get(0);
  }

  /** The chassis of the site in which a controller runs. If there is none, the first is awaited. */
  public List<Crew> crewsAtWork() {
    List<Crew> atWork = crews.stream().filter(crew -> crew.running() && crew.inSite()).toList();
    return atWork.isEmpty() ? crews.subList(0, 1) : atWork;
  }

  /** Runs until a condition holds, and fails if that takes too long. */
  public void await(String what, BooleanSupplier condition) {
    runUntil(condition, nowMillis + PATIENCE_MILLIS);
    if (!condition.getAsBoolean()) {
      throw timedOut(what);
    }
  }

  public void run(long millis) {
    runUntil(() -> false, nowMillis + millis);
  }

  /** Has something happen later, even while a board is frozen in the middle of its work. */
  public void after(long millis, Runnable action) {
    agenda.add(new Appointment(nowMillis + millis, appointments++, action));
  }

  /** Adds a check that runs after every step. */
  public void check(Runnable check) {
    checks.add(check);
  }

  public Site site() {
    return site;
  }

  public long revision() {
    return revision;
  }

  public Optional<RoutingEngine> engine() {
    return engine;
  }

  Timing timing() {
    return timing;
  }

  Pace pace() {
    return pace;
  }

  /** Each step takes a millisecond; idle time is skipped. */
  public void runUntil(BooleanSupplier condition, long deadline) {
    while (nowMillis < deadline && !condition.getAsBoolean()) {
      while (!agenda.isEmpty() && agenda.element().atMillis() <= nowMillis) {
        agenda.remove().action().run();
      }
      for (Controller board : controllers) {
        board.step();
        checks.forEach(Runnable::run);
      }
      long next = agenda.isEmpty() ? deadline : Math.min(deadline, agenda.element().atMillis());
      for (Controller board : controllers) {
        next = Math.min(next, board.dueAtMillis());
      }
      nowMillis = condition.getAsBoolean() ? nowMillis + 1 : Math.max(nowMillis + 1, next);
    }
  }

  Violation timedOut(String what) {
    List<Alarm> alarms = controllers.stream().flatMap(board -> board.alarms().stream()).toList();
    return new Violation("waited in vain for " + what + "; alarms: " + alarms);
  }
}
