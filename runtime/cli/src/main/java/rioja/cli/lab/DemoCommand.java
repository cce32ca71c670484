package rioja.cli.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import rioja.cli.RiojaCommand;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.Release;
import rioja.lab.host.Directories;

/** {@code rioja demo}. */
@Command(
    name = "demo",
    description =
        "Tour a region of two chassis in a lab of its own, and check each claim on the way.")
public final class DemoCommand extends RiojaCommand {
  /** The JSON of a tour that passed. */
  record Verdict(List<String> checked) {}

  @Override
  public Integer call() throws IOException {
    Path home = Files.createTempDirectory("rioja-demo");
    Thread onInterrupt = new Thread(() -> cleanUp(home), "demo-clean-up");
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    Narrator narrator = new Narrator(session().json() ? session().err() : session().out(), home);
    try {
      narrator.chapter(
          "A region",
          """
          Two dual stars, joined by two fibres. Each has 12 slots, 14 switches and 50 endpoints.
          Starting etcd, a register-level twin of the hardware, and one Felix process for each of
          the four controllers and two workers.\
          """);
      LabPlan plan = GridTour.equip(LabPlan.of(Release.locate().example("region")));
      new Tour(Lab.up(home, plan), narrator).take();
    } finally {
      cleanUp(home);
    }
    session()
        .print(
            new Verdict(narrator.checked()),
            () ->
                "\nAll %d checks passed. 'rioja lab up' starts a lab for you to keep."
                    .formatted(narrator.checked().size()));
    return DONE;
  }

  /** After Ctrl-C, two threads come here. */
  private static synchronized void cleanUp(Path home) {
    try {
      if (Files.exists(home)) {
        Lab.down(home);
        Directories.delete(home);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
