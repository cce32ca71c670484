package rioja.cli.site;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.client.SiteClient;
import rioja.cluster.records.Backup.SavedRevision;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.http.documents.ChangeOptions;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.SiteChange;
import rioja.site.NewChassis;
import rioja.site.SiteEditor;

@Command(
    name = "chassis",
    description = "Add a chassis to the site in force, or remove one.",
    subcommands = {ChassisCommand.Add.class, ChassisCommand.Remove.class})
public final class ChassisCommand extends RiojaCommand {
  /** Applies an edit of the site in force, unless someone has changed that meanwhile. */
  abstract static class Edit extends ChangeCommand {
    /** The new text, and what it does in a line for the user. */
    record Edited(String text, String summary) {}

    @Parameters(paramLabel = "NAME", description = "The chassis.")
    ChassisName name = new ChassisName("c0");

    abstract Edited edit(SiteEditor editor);

    @Override
    final SiteChange change(ChangeOptions options) {
      SiteClient site = session().site();
      SavedRevision current = site.current();
      long base = current.revision().number();
      if (options.base() != null && options.base() != base) {
        throw Kind.CONFLICT.because(
            "revision %d is in force, not %d".formatted(base, options.base()));
      }
      String file = current.revision().file();
      Edited edited = edit(new SiteEditor(file, current.text()));
      ChangeOptions onBase = new ChangeOptions(base, options.dryRun(), options.disruptive());
      SiteChange change = site.apply(file, edited.text(), onBase);
      session().note(edited.summary());
      return change;
    }
  }

  @Command(
      name = "add",
      description = "Add a chassis and its fibres. No other chassis's IDs change.",
      footer = {
        "%nExample:",
        "  rioja chassis add c2 --template dual-star --fibre c1/sw0:16,c2/sw0:15 && rioja wait"
      })
  static final class Add extends Edit {
    @Option(
        names = "--template",
        required = true,
        paramLabel = "NAME",
        description = "One of the site's templates.")
    private String template = "";

    @Option(
        names = "--number",
        paramLabel = "N",
        description = "1 to 254. Default: the lowest that is free.")
    private @Nullable String number;

    @Option(
        names = "--ids",
        paramLabel = "RANGE",
        description = "Its 8-bit IDs, such as 0x40..0x7F. Default: the lowest that just hold it.")
    private @Nullable String ids;

    @Option(
        names = "--fibre",
        paramLabel = "PORT,PORT",
        description = "The two ends of a fibre to it. May be repeated.")
    private List<String> fibres = new ArrayList<>();

    private List<NewChassis.Fibre> fibres() {
      return fibres.stream().map(Add::fibre).toList();
    }

    private static NewChassis.Fibre fibre(String text) {
      String[] ends = text.split(",", -1);
      if (ends.length != 2) {
        throw Kind.BAD_INPUT.because(
            "'" + text + "' is not a fibre's two ends, such as c0/sw0:15,c1/sw0:15");
      }
      try {
        return new NewChassis.Fibre(PortRef.parse(ends[0].strip()), PortRef.parse(ends[1].strip()));
      } catch (IllegalArgumentException e) {
        throw Kind.BAD_INPUT.because(String.valueOf(e.getMessage()));
      }
    }

    @Override
    Edited edit(SiteEditor editor) {
      String region = session().chosenRegion().orElse(null);
      SiteEditor.Addition added =
          editor.add(new NewChassis(name, template, number, ids, fibres(), region));
      return new Edited(
          added.text(),
          "%s gets the number %d and the IDs %s.".formatted(name, added.number(), added.ids()));
    }
  }

  @Command(
      name = "remove",
      description = "Remove a chassis and its fibres. No other chassis's IDs change.",
      footer = {"%nExample:", "  rioja chassis remove c2 --dry-run"})
  static final class Remove extends Edit {
    @Override
    Edited edit(SiteEditor editor) {
      return new Edited(editor.remove(name), name + " and its fibres leave the site.");
    }
  }
}
