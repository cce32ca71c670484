package rioja.cnms.check;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import rioja.cluster.region.CheckReport;

/** Counts faults of one kind, and keeps the first few sentences. */
final class Tally {
  private final List<String> examples = new ArrayList<>();
  private long count;

  void add(long faults, Supplier<String> example) {
    count += faults;
    if (examples.size() < CheckReport.Findings.LIMIT) {
      examples.add(example.get());
    }
  }

  void add(String example) {
    add(1, () -> example);
  }

  CheckReport.Findings findings() {
    return new CheckReport.Findings(count, examples);
  }
}
