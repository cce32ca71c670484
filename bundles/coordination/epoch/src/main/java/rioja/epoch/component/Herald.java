package rioja.epoch.component;

import java.util.List;
import rioja.cluster.records.Alarm;
import rioja.cluster.region.RegionName;

/** Tells operators what the epoch service does, and what is wrong. */
public interface Herald {
  void record(String kind, RegionName region, String message);

  void setAlarms(List<Alarm> alarms);
}
