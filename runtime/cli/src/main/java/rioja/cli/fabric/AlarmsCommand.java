package rioja.cli.fabric;

import java.util.List;
import picocli.CommandLine.Command;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.cluster.records.RaisedAlarm;

@Command(name = "alarms", description = "Show what is wrong in a chassis now.")
public final class AlarmsCommand extends RiojaCommand {
  @Override
  public Integer call() {
    List<RaisedAlarm> alarms = session().chassis().alarms();
    Table<RaisedAlarm> table =
        Table.of(alarms)
            .column("SINCE", alarm -> Table.time(alarm.since()))
            .column("BOARD", RaisedAlarm::board)
            .column("KIND", RaisedAlarm::kind)
            .column("SUBJECT", RaisedAlarm::subject)
            .column("MESSAGE", RaisedAlarm::message);
    session().print(alarms, () -> table.orElse("No alarms."));
    return DONE;
  }
}
