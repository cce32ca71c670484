package rioja.bench;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import rioja.fabric.LinkMode;
import rioja.lab.Lab;
import rioja.twin.Losses;

/** One random fault after another, each undone after some seconds, with no wait for the repair. */
final class SoakFaults implements SoakBenchmark.Load {
  static final int CHASSIS = 3;
  static final int SLOTS = 6;
  private static final int LONGEST_MILLIS = 8000;

  /** To the slots, the other switch and a controller. The next leads to the next chassis. */
  private static final int INNER_PORTS = 6;

  private record Fault(String verb, String target, Consumer<String> cause, Consumer<String> cure) {}

  private final Lab lab;
  private final SplittableRandom random;
  private final Consumer<String> log;
  private int faults;

  SoakFaults(Lab lab, SplittableRandom random, Consumer<String> log) {
    this.lab = lab;
    this.random = random;
    this.log = log;
  }

  /** Some boards are never killed, since a new process would hide what the old one leaked. */
  static boolean spares(String board) {
    return board.endsWith("/ctl0") || board.equals("w0");
  }

  /** The last chassis is the second region. */
  static boolean inLastChassis(String device) {
    return device.startsWith("c" + (CHASSIS - 1) + "/");
  }

  @Override
  public void step() {
    Fault fault = draw();
    log.accept(fault.verb() + " " + fault.target());
    fault.cause().accept(fault.target());
    pause();
    fault.cure().accept(fault.target());
    faults++;
    pause();
  }

  @Override
  public List<Metric> metrics(boolean longRun) {
    return List.of(Metric.of("faults", faults, "faults"));
  }

  private Fault draw() {
    String chassis = "c" + random.nextInt(CHASSIS);
    String chip = chassis + "/sw" + random.nextInt(2);
    String port = chip + ":" + random.nextInt(INNER_PORTS);
    String fibre =
        "c" + random.nextInt(CHASSIS - 1) + "/sw" + random.nextInt(2) + ":" + INNER_PORTS;
    String controller = chassis + "/ctl" + random.nextInt(2);
    String region = "r" + random.nextInt(2);
    String worker = "w" + random.nextInt(1, 3);
    List<Fault> all =
        List.of(
            new Fault("cut", port, lab::cut, lab::mend),
            new Fault("cut", fibre, lab::cut, lab::mend),
            new Fault("cut, with port-writes lost,", port, this::cutUnheard, this::mendAndCalm),
            new Fault("degrade", port, at -> lab.degrade(at, new LinkMode(1, 5)), lab::retrain),
            new Fault("pull", chassis + "/s" + random.nextInt(SLOTS), lab::pull, lab::insert),
            new Fault("reset", chip, lab::reset, any -> {}),
            new Fault("kill", chassis + "/ctl1", lab::kill, lab::start),
            new Fault("freeze", controller, lab::freeze, lab::thaw),
            new Fault("isolate", controller, lab::isolate, lab::rejoin),
            new Fault("kill", worker, lab::kill, lab::start),
            new Fault("freeze", "w0", lab::freeze, lab::thaw),
            new Fault("kill", region + "/etcd", lab::kill, lab::start),
            new Fault("isolate", region, lab::isolate, lab::rejoin));
    return all.get(random.nextInt(all.size()));
  }

  private void cutUnheard(String port) {
    lab.mishandlePortWrites(Losses.Fate.LOST, 2);
    lab.cut(port);
  }

  private void mendAndCalm(String port) {
    lab.mend(port);
    lab.calm();
  }

  private void pause() {
    Stopwatch.rest(Duration.ofMillis(random.nextInt(LONGEST_MILLIS)));
  }
}
