package rioja.cluster.records;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;
import rioja.fabric.ChassisName;

/** What any chassis of the region has written to etcd. Each call reads it, or is refused. */
@ProviderType
public interface JournalArchive {
  List<RaisedAlarm> alarms(ChassisName chassis);

  /** The latest events, at most {@code limit}, oldest first. */
  List<Event> events(ChassisName chassis, int limit);
}
