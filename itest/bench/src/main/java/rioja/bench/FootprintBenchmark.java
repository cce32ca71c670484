package rioja.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.lab.Lab;
import rioja.lab.Release;
import rioja.packaging.Distribution;
import rioja.packaging.Jdk;
import rioja.packaging.Programs;
import rioja.platform.RefusedException;

@Command(
    name = "footprint",
    description = "The image's size, boot time and idle cost, beside an empty Apache Karaf.")
final class FootprintBenchmark extends Benchmark {
  private static final int MOST_MEBIBYTES = 100;
  private static final Duration BRIEFLY = Duration.ofSeconds(1);

  @Option(names = "--runs", paramLabel = "N", description = "Of each. Default: 3.")
  private int runs = 3;

  @Option(names = "--idle", paramLabel = "TIME", description = "For each run. Default: 10s.")
  private Duration idle = Duration.ofSeconds(10);

  @Override
  List<Metric> measure(Path home, @Nullable OpenSm unused) throws IOException {
    if (runs < 1 || idle.isZero()) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT, "--runs and --idle cannot be 0");
    }
    Path image = image(home);
    Path mounted = home.resolve("image");
    Programs.run("unsquashfs", "-quiet", "-no-progress", "-dest", mounted, image);
    List<Boot> alone = new ArrayList<>();
    List<Boot> bereft = new ArrayList<>();
    List<Boot> theirs = new ArrayList<>();
    Boot first;
    try (Karaf karaf = Karaf.unpack(home);
        Lab forOne = Lab.up(home.resolve("one"), SingleChassis.withOneController());
        ImageBoard sole = new ImageBoard(forOne, mounted);
        Lab forTwo = Lab.up(home.resolve("two"), SingleChassis.plan());
        ImageBoard survivor = new ImageBoard(forTwo, mounted)) {
      first = sole.boot(BRIEFLY);
      karaf.boot(BRIEFLY);
      for (int run = 0; run < runs; run++) {
        alone.add(sole.boot(BRIEFLY));
        bereft.add(survivor.boot(idle));
        theirs.add(karaf.boot(idle));
      }
    }
    double karafMillis = median(theirs, Boot::millis);
    double karafMemory = median(theirs, Boot::mebibytes);
    return List.of(
        Metric.of("imageSize", Files.size(image) / 1048576.0, "MiB").atMost(MOST_MEBIBYTES),
        Metric.of("bootTime", median(alone, Boot::millis), "ms")
            .beside(karafMillis)
            .atMost(karafMillis),
        Metric.of("firstBootTime", first.millis(), "ms"),
        Metric.of("bootTimeWithDeadPeer", median(bereft, Boot::millis), "ms"),
        Metric.of("idleMemory", median(bereft, Boot::mebibytes), "MiB")
            .beside(karafMemory)
            .atMost(karafMemory),
        Metric.of("idleCpu", median(bereft, Boot::cpuPercent), "%")
            .beside(median(theirs, Boot::cpuPercent)));
  }

  private static Path image(Path home) throws IOException {
    try (Distribution distribution = new Distribution(Release.locate().directory(), home)) {
      distribution.image(Jdk.running(), Optional.empty());
      return distribution.finish().stream()
          .filter(file -> file.toString().endsWith(".img"))
          .findAny()
          .orElseThrow();
    }
  }

  private static double median(List<Boot> boots, ToDoubleFunction<Boot> figure) {
    return new Samples(boots.stream().map(figure::applyAsDouble).toList()).median();
  }
}
