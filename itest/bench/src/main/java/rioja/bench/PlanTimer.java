package rioja.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import rioja.fabric.routing.RegionRequest;
import rioja.fabric.site.Site;
import rioja.lab.host.Child;
import rioja.lab.host.Jvm;
import rioja.lab.host.LabException;
import rioja.nms.plan.OfflinePlan;
import rioja.routing.balanced.BalancedEngine;
import rioja.site.SiteFiles;

/**
 * Times a cold plan in a JVM of its own, which has a bounded heap and a board's collector and
 * compiler. The time is the whole process's, so collecting garbage counts.
 */
public final class PlanTimer {
  static final int HEAP_MIB = 512;

  private static final int WARM_UPS = 2;
  private static final int RUNS = 3;

  private PlanTimer() {}

  /** Prints the median CPU time, in milliseconds, of planning the fabric on standard input. */
  public static void main(String[] arguments) throws IOException {
    RegionRequest region = region(new String(System.in.readAllBytes(), StandardCharsets.UTF_8));
    List<Double> millis = new ArrayList<>();
    for (int run = 0; run < WARM_UPS + RUNS; run++) {
      double start = cpuMillis();
      new BalancedEngine().routeRegion(region);
      millis.add(cpuMillis() - start);
    }
    System.out.println(new Samples(millis.subList(WARM_UPS, millis.size())).median());
  }

  static RegionRequest region(String fabric) {
    Site site = new SiteFiles().read("fabric.json", fabric);
    return OfflinePlan.request(site.chassis(), site.fibres());
  }

  static double millisToPlan(String fabric, Path scratch) throws IOException {
    Path log = scratch.resolve("timer.log");
    Process process =
        new ProcessBuilder(
                Jvm.java(),
                "-Xmx" + HEAP_MIB + "m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                PlanTimer.class.getName())
            .redirectInput(Files.writeString(scratch.resolve("timed.json"), fabric).toFile())
            .redirectError(log.toFile())
            .start();
    String answer = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (answer.isBlank()) {
      throw new LabException("the timed plan failed: " + Child.lastWords(log));
    }
    return Double.parseDouble(answer);
  }

  private static double cpuMillis() {
    return (double) ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
  }
}
