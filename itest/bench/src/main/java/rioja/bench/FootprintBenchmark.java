package rioja.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.lab.Lab;
import rioja.lab.Release;
import rioja.lab.host.Child;
import rioja.lab.host.Patience;
import rioja.launcher.Features;
import rioja.packaging.Distribution;
import rioja.packaging.Jdk;
import rioja.packaging.Programs;
import rioja.platform.BoardName;
import rioja.platform.Json;
import rioja.platform.RefusedException;

@Command(
    name = "footprint",
    description = "The image's size, boot time and idle cost, beside an empty Apache Karaf.")
final class FootprintBenchmark extends Benchmark {
  private static final int MOST_MEBIBYTES = 100;
  private static final String BOARD = SingleChassis.NAME + "/ctl0";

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
    List<Boot> ours = new ArrayList<>();
    List<Boot> theirs = new ArrayList<>();
    Boot first;
    try (Karaf karaf = Karaf.unpack(home);
        Lab lab = Lab.up(home.resolve("lab"), SingleChassis.plan());
        Child board = board(lab, mounted, home)) {
      first = boot(lab, board, () -> hasArchive(home.resolve("classes")));
      karaf.boot(Duration.ofSeconds(1));
      for (int run = 0; run < runs; run++) {
        ours.add(boot(lab, board, () -> true));
        theirs.add(karaf.boot(idle));
      }
    }
    double karafMillis = median(theirs, Boot::millis);
    double karafMemory = median(theirs, Boot::mebibytes);
    return List.of(
        Metric.of("imageSize", Files.size(image) / 1048576.0, "MiB").atMost(MOST_MEBIBYTES),
        Metric.of("bootTime", median(ours, Boot::millis), "ms")
            .beside(karafMillis)
            .atMost(karafMillis),
        Metric.of("firstBootTime", first.millis(), "ms"),
        Metric.of("idleMemory", median(ours, Boot::mebibytes), "MiB")
            .beside(karafMemory)
            .atMost(karafMemory),
        Metric.of("idleCpu", median(ours, Boot::cpuPercent), "%")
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

  /** Takes the place of the lab's controllers, with every feature but the other mport. */
  private Child board(Lab lab, Path mounted, Path home) throws IOException {
    lab.kill(BOARD);
    lab.kill(SingleChassis.NAME + "/ctl1");
    ObjectNode file = (ObjectNode) Json.newMapper().readTree(lab.boardFile(BOARD).toFile());
    ArrayNode features = file.withArrayProperty("features");
    new Features(mounted)
        .names().stream().filter(name -> !name.equals("linux")).forEach(features::add);
    Path boardFile = Files.writeString(home.resolve("board.json"), file.toString());
    List<String> command = List.of(new Release(mounted).board().toString(), boardFile.toString());
    Child board = new Child(BOARD, command, home.resolve("board.log"));
    board.environment().put("STATE_DIRECTORY", lab.files().data(new BoardName(BOARD)).toString());
    board.environment().put("RIOJA_CLASSES", home.resolve("classes").toString());
    return board;
  }

  /** From the start of the process until every pair of a cold chassis is joined. */
  private Boot boot(Lab lab, Child board, BooleanSupplier done) throws IOException {
    lab.reset(SingleChassis.NAME);
    Stopwatch watch = new Stopwatch(lab);
    board.start();
    // The other controller is dead, and so is locked out.
    double millis = watch.millisUntilJoined(SingleChassis.ENDPOINTS - 1);
    board.await(() -> board.hasSaid("started with ["));
    lab.client().settle(Patience.LIMIT);
    Boot boot = Boot.idling(millis, board.pid().orElseThrow(), idle);
    board.await(done);
    board.kill();
    return boot;
  }

  private static boolean hasArchive(Path classes) {
    return Stream.ofNullable(classes.toFile().list())
        .flatMap(Stream::of)
        .anyMatch(name -> name.endsWith(".jsa"));
  }

  private static double median(List<Boot> boots, ToDoubleFunction<Boot> figure) {
    return boots.stream().mapToDouble(figure).sorted().toArray()[boots.size() / 2];
  }
}
