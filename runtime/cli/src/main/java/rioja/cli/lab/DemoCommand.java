package rioja.cli.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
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
  /** The JSON of a tour that passed. There is a console only if the lab was kept. */
  record Verdict(List<String> checked, @Nullable ConsoleAccess console) {}

  @Option(
      names = "--keep",
      description = "Run the lab in RIOJA_HOME, leave it running, and print its console's address.")
  private boolean keep;

  @Override
  public Integer call() throws IOException {
    Verdict verdict = keep ? tour(session().home()) : tourAndCleanUp();
    session().print(verdict, () -> describe(verdict));
    return DONE;
  }

  private Verdict tourAndCleanUp() throws IOException {
    Path home = Files.createTempDirectory("rioja-demo");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(home), "demo-clean-up"));
    try {
      return tour(home);
    } finally {
      cleanUp(home);
    }
  }

  /** The lab ends with this JVM, unless the tour passes and it is to be kept. */
  private Verdict tour(Path home) throws IOException {
    Narrator narrator = new Narrator(session().json() ? session().err() : session().out(), home);
    narrator.chapter(
        "A region",
        """
        Two dual stars, joined by two fibres. Each has 12 slots, 14 switches and 50 endpoints.
        Starting etcd, a register-level twin of the hardware, and one Felix process for each of
        the four controllers and two workers.\
        """);
    Lab lab = Lab.up(home, GridTour.equip(LabPlan.of(Release.locate().example("region"))));
    new Tour(lab, narrator).take();
    if (!keep) {
      return new Verdict(narrator.checked(), null);
    }
    ConsoleAccess console = ConsoleAccess.of(lab, lab.client().status());
    lab.detach();
    return new Verdict(narrator.checked(), console);
  }

  private static String describe(Verdict verdict) {
    ConsoleAccess console = verdict.console();
    return "\nAll %d checks passed. %s"
        .formatted(
            verdict.checked().size(),
            console == null
                ? "'rioja demo --keep' leaves the lab running, with its console."
                : "The lab runs until 'rioja lab down'.\n\n" + console.describe());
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
