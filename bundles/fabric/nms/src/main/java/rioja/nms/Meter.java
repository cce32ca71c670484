package rioja.nms;

import java.util.concurrent.atomic.AtomicLong;
import rioja.fabric.nms.Transactions;

/** Counts remote transactions by what they are for. One thread counts; any may read. */
public final class Meter {
  enum Purpose {
    CHANGE,
    SWEEP,
    AUDIT
  }

  private final AtomicLong change = new AtomicLong();
  private final AtomicLong sweep = new AtomicLong();
  private final AtomicLong audit = new AtomicLong();
  private Purpose purpose = Purpose.CHANGE;

  public Transactions totals() {
    return new Transactions(change.get(), sweep.get(), audit.get());
  }

  void chargeTo(Purpose next) {
    purpose = next;
  }

  void count() {
    AtomicLong counter =
        switch (purpose) {
          case CHANGE -> change;
          case SWEEP -> sweep;
          case AUDIT -> audit;
        };
    counter.incrementAndGet();
  }
}
