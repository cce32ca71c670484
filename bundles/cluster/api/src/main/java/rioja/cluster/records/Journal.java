package rioja.cluster.records;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.Subscription;

/** What happened in this chassis, and what is wrong with it now. No method waits for etcd. */
@ProviderType
public interface Journal {
  /**
   * The source whose alarms belong to the role of primary. They count only while this board leads,
   * and a new primary holds its predecessor's until it first sets its own.
   */
  String MANAGER = "nms";

  /**
   * Adds an event to the bounded history.
   *
   * @param kind a stable word for scripts, such as {@code link-down}
   * @param subject the name of the device, port or board that it concerns
   */
  void record(String kind, String subject, String message);

  /**
   * Replaces the alarms of one source, such as {@code nms}, and records an event for each that is
   * raised or cleared. Kind and subject together identify an alarm.
   */
  void setAlarms(String source, Collection<Alarm> alarms);

  /**
   * Says that this board's manager has left its term. That clears none of the fabric's alarms,
   * which are its successor's to judge, but drops any that it set after the role had gone.
   */
  void managerLeft();

  /** The current alarms of both boards, as far as this one knows. */
  List<RaisedAlarm> alarms();

  /** The latest events, at most {@code limit}, oldest first. */
  List<Event> events(int limit);

  /** Delivers each event that this board learns of from now on, once. */
  Subscription follow(Consumer<Event> listener);
}
