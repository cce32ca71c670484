package rioja.records;

import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.records.Event;
import rioja.cluster.records.JournalArchive;
import rioja.cluster.records.RaisedAlarm;
import rioja.cluster.store.Snapshot;
import rioja.fabric.ChassisName;

/** Reads the journals of other chassis on request, and so keeps none of them in memory. */
@Component(service = JournalArchive.class)
public final class StoredArchive implements JournalArchive {
  private final Clerk clerk;

  @Activate
  public StoredArchive(@Reference Clerk clerk) {
    this.clerk = clerk;
  }

  @Override
  public List<RaisedAlarm> alarms(ChassisName chassis) {
    String prefix = keys(chassis).alarms();
    return Format.readAll(read(prefix).under(prefix), AlarmBook.Held.class).stream()
        .map(a -> new RaisedAlarm(a.kind(), a.subject(), a.message(), a.board(), a.since()))
        .toList();
  }

  @Override
  public List<Event> events(ChassisName chassis, int limit) {
    String prefix = keys(chassis).events();
    EventHistory history = new EventHistory(prefix);
    history.absorb(read(prefix));
    return history.latest(limit);
  }

  private Keys keys(ChassisName chassis) {
    return new Keys(chassis, clerk.keys().board());
  }

  private Snapshot read(String prefix) {
    return clerk.session().store().read(prefix);
  }
}
