package rioja.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import rioja.lab.Lab;
import rioja.lab.ProcessStatus;
import rioja.lab.Release;
import rioja.lab.host.Child;
import rioja.lab.host.Patience;
import rioja.launcher.Features;
import rioja.platform.BoardName;
import rioja.platform.Json;

/**
 * An unpacked image in the place of a lab's controllers, with every feature but the other mport.
 */
final class ImageBoard implements AutoCloseable {
  private static final String NAME = SingleChassis.NAME + "/ctl0";

  private final Lab lab;
  private final Path classes;
  private final Child process;

  ImageBoard(Lab lab, Path image) throws IOException {
    this.lab = lab;
    lab.processes().stream()
        .map(ProcessStatus::name)
        .filter(name -> name.startsWith(SingleChassis.NAME + "/"))
        .forEach(lab::kill);
    ObjectNode file = (ObjectNode) Json.newMapper().readTree(lab.boardFile(NAME).toFile());
    ArrayNode features = file.withArrayProperty("features");
    new Features(image)
        .names().stream().filter(name -> !name.equals("linux")).forEach(features::add);
    Path boardFile = Files.writeString(lab.home().resolve("board.json"), file.toString());
    List<String> command = List.of(new Release(image).board().toString(), boardFile.toString());
    classes = image.resolveSibling("classes");
    process = new Child(NAME, command, lab.home().resolve("board.log"));
    process.environment().put("STATE_DIRECTORY", lab.files().data(new BoardName(NAME)).toString());
    process.environment().put("RIOJA_CLASSES", classes.toString());
  }

  /** Times it from the start of its process until every pair of a cold chassis is joined. */
  Boot boot(Duration idle) throws IOException {
    lab.reset(SingleChassis.NAME);
    Stopwatch watch = new Stopwatch(lab);
    process.start();
    // Watching the twin costs CPU time, and nothing is written before there is a primary.
    process.await(() -> process.hasSaid("is primary"));
    // The other controller is not fitted, or else is dead and so is locked out.
    double millis = watch.millisUntilJoined(SingleChassis.ENDPOINTS - 1);
    process.await(() -> process.hasSaid("started with ["));
    lab.client().settle(Patience.LIMIT);
    Boot boot = Boot.idling(millis, process.pid().orElseThrow(), idle);
    process.await(this::hasArchive);
    process.kill();
    return boot;
  }

  @Override
  public void close() {
    process.close();
  }

  private boolean hasArchive() {
    return Stream.ofNullable(classes.toFile().list())
        .flatMap(Stream::of)
        .anyMatch(name -> name.endsWith(".jsa"));
  }
}
