package rioja.cli.fabric;

import picocli.CommandLine.Command;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.cluster.records.RaisedAlarm;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Merged;

@Command(name = "alarms", description = "Show what is wrong now.")
public final class AlarmsCommand extends RiojaCommand {
  @Override
  public Integer call() {
    Merged<RaisedAlarm> alarms = session().listings().alarms();
    Table<RaisedAlarm> table =
        Table.of(alarms.items())
            .column("SINCE", alarm -> Table.time(alarm.since()))
            .column("BOARD", RaisedAlarm::board)
            .column("KIND", RaisedAlarm::kind)
            .column("SUBJECT", RaisedAlarm::subject)
            .column("MESSAGE", RaisedAlarm::message);
    session()
        .print(
            alarms,
            alarm -> BoardStatus.chassisOf(alarm.board()).orElseThrow(),
            table,
            "No alarms.");
    return DONE;
  }
}
