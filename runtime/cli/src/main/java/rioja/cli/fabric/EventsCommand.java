package rioja.cli.fabric;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.cluster.records.Event;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Limits;
import rioja.http.documents.Merged;
import rioja.http.documents.Problem;

@Command(
    name = "events",
    description = "Show what happened, oldest first.",
    footer = {"%nExample:", "  rioja events --follow --limit 0 --json"})
public final class EventsCommand extends RiojaCommand {
  @Option(
      names = {"-f", "--follow"},
      description = "Go on until interrupted, across failovers. --json gives a line per event.")
  private boolean follow;

  @Option(names = "--limit", paramLabel = "N", description = "How many past events. Default: 100.")
  private int limit = 100;

  @Override
  public Integer call() {
    if (limit < 0 || limit > Limits.EVENTS) {
      throw Problem.Kind.BAD_INPUT.because("--limit must be from 0 to " + Limits.EVENTS);
    }
    if (follow) {
      session().listings().follow(limit, session()::note, this::printWhileRead);
      return DONE;
    }
    Merged<Event> events = session().listings().events(limit);
    Table<Event> table =
        Table.of(events.items())
            .column("TIME", event -> Table.time(event.time()))
            .column("BOARD", Event::board)
            .column("KIND", Event::kind)
            .column("SUBJECT", Event::subject)
            .column("MESSAGE", Event::message);
    session()
        .print(
            events,
            event -> BoardStatus.chassisOf(event.board()).orElseThrow(),
            table,
            "No events.");
    return DONE;
  }

  private boolean printWhileRead(Event event) {
    session().print(event, () -> line(event));
    return !session().out().checkError();
  }

  private static String line(Event event) {
    return Table.show(
        "%s  %s  %-16s  %-12s  %s"
            .formatted(
                Table.time(event.time()),
                event.board(),
                event.kind(),
                event.subject(),
                event.message()));
  }
}
