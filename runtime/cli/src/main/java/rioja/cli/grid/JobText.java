package rioja.cli.grid;

import com.fasterxml.jackson.databind.util.RawValue;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cli.Table;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.PartView;

/** Jobs, for people. Whatever a user or an agent wrote is made printable. */
final class JobText {
  private static final int BAR_CELLS = 24;

  /** A line that wraps cannot be redrawn. */
  private static final int LINE_CHARS = 79;

  private static final int ARGUMENT_CHARS = 48;

  private JobText() {}

  static String list(List<JobView> jobs) {
    return Table.of(jobs)
        .figures("ID", JobView::id)
        .column("OWNER", JobText::owner)
        .column("STATE", JobView::state)
        .figures("SAVED", job -> percent(job.done(), job.units()) + "%")
        .column("SUBMITTED", job -> Table.time(job.submittedAt()))
        .column("JOB", job -> abridged(command(job), ARGUMENT_CHARS))
        .orElse("There are no jobs.");
  }

  static String full(JobView job) {
    Table<PartView> parts =
        Table.of(job.parts())
            .figures("FROM", PartView::from)
            .figures("TO", part -> part.end() - 1)
            .figures("SAVED", part -> percent(part.done(), part.end() - part.from()) + "%")
            .column("STATE", PartView::state)
            .column(
                "AGENCY", part -> part.region() == null ? part.agency() : "region " + part.region())
            .column("LAST MOVE", JobText::lastMove);
    return Stream.of(
            "Job %s of %s: %s".formatted(job.id(), owner(job), command(job)),
            "Submitted at %s, with version %s of the agent."
                .formatted(Table.time(job.submittedAt()), job.agent().version()),
            "It is %s, and %d of %d units are saved%s"
                .formatted(
                    job.state(), job.done(), job.units(), job.note() == null ? "." : note(job)))
        .map(Table::printable)
        .collect(Collectors.joining("\n", "", "\n\n" + parts));
  }

  static String bar(JobView job) {
    int percent = percent(job.done(), job.units());
    int filled = BAR_CELLS * percent / 100;
    return abridged(
        "[%s%s] %3d%% %s%s"
            .formatted(
                "#".repeat(filled),
                "-".repeat(BAR_CELLS - filled),
                percent,
                Table.show(job.state()),
                note(job)),
        LINE_CHARS);
  }

  /** Why a wait has brought no result. */
  static String complaint(JobView job) {
    return "job %s %s %s%s"
        .formatted(job.id(), job.state().ended() ? "ended as" : "is still", job.state(), note(job));
  }

  /** On one line, and with every digit. In JSON these characters stand only between tokens. */
  static RawValue result(String json) {
    return new RawValue(json.replaceAll("[\t\n\r]", ""));
  }

  private static String note(JobView job) {
    String note = job.note();
    return note == null ? "" : ": " + Table.printable(note);
  }

  private static String owner(JobView job) {
    return job.owner() + (job.origin() == null ? "" : "@" + job.origin());
  }

  private static String command(JobView job) {
    return job.request().arguments().entrySet().stream()
        .map(each -> " --" + each.getKey() + " " + each.getValue())
        .collect(Collectors.joining("", job.agent().name().text(), ""));
  }

  private static @Nullable String lastMove(PartView part) {
    return part.migrations().stream()
        .reduce((earlier, later) -> later)
        .map(
            move ->
                "from %s at %d: %s"
                    .formatted(move.from(), move.position(), Table.show(move.reason())))
        .orElse(null);
  }

  /** Only all of it is 100. */
  private static int percent(long done, long units) {
    return done >= units ? 100 : (int) Math.min(99, 100.0 * done / units);
  }

  private static String abridged(String text, int most) {
    return text.length() <= most ? text : text.substring(0, most - 3) + "...";
  }
}
