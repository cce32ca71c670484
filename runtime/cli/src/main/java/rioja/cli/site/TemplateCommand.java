package rioja.cli.site;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.TextFiles;
import rioja.fabric.PortRef;
import rioja.fabric.nms.Discovery;
import rioja.http.documents.Problem.Kind;
import rioja.site.CapturedSite;
import rioja.site.SiteFiles;

@Command(
    name = "template",
    description = "Write a template for a chassis that has none.",
    subcommands = TemplateCommand.Capture.class,
    footer = {"%nExample:", "  rioja template capture site.yaml && rioja apply site.yaml"})
public final class TemplateCommand extends RiojaCommand {
  @Command(
      name = "capture",
      description = "Survey a chassis, and write a site file of what is there. No data is enabled.")
  static final class Capture extends RiojaCommand {
    record Captured(String text, Discovery found) {}

    private static final int MOST_CHASSIS = 254;

    @Parameters(
        arity = "0..1",
        paramLabel = "FILE",
        description = "It must not exist. Default: standard output.")
    private @Nullable Path file;

    @Option(names = "--number", paramLabel = "N", description = "The chassis's. Default: 1.")
    private int number = 1;

    @Option(
        names = "--bridge",
        paramLabel = "PORT",
        split = ",",
        description = "A port for a fibre, such as c0/sw0:16. It is not followed.")
    private List<PortRef> bridges = new ArrayList<>();

    @Override
    public Integer call() {
      if (number < 1 || number > MOST_CHASSIS) {
        throw Kind.BAD_INPUT.because("--number is 1 to " + MOST_CHASSIS);
      }
      if (file != null && Files.exists(file)) {
        throw Kind.BAD_INPUT.because(file + " exists; name another file");
      }
      Discovery found = session().client().survey(session().chosenChassis().orElse(null), bridges);
      String text = new CapturedSite(found, number).text();
      if (file != null) {
        TextFiles.replace(file, text);
      }
      session().print(new Captured(text, found), () -> file == null ? text.strip() : sum(found));
      found
          .puzzles()
          .forEach(each -> session().note("Left out at " + each.port() + ": " + each.problem()));
      // Some hardware fits no site file as it is. The text is kept, so that it can be mended.
      new SiteFiles().read(file == null ? "the captured site" : file.toString(), text);
      return DONE;
    }

    private String sum(Discovery found) {
      return "Wrote %s. Switches: %d, controllers: %d, other endpoints: %d. Check it, and apply it."
          .formatted(
              file, found.switches().size(), found.controllers().size(), found.endpoints().size());
    }
  }
}
