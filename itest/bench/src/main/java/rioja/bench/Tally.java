package rioja.bench;

import java.util.List;
import rioja.client.ChassisClient;
import rioja.fabric.nms.Transactions;
import rioja.lab.Lab;
import rioja.twin.Stats;

/** The twin's totals, and the purposes that the primary's manager gives for its share of them. */
record Tally(Stats twin, Transactions manager) {
  private static final String UNIT = "transactions";

  /** Reads both between two pieces of the audit, which never rests for long. */
  static Tally of(Lab lab) {
    ChassisClient chassis = lab.client().chassis();
    Transactions earlier = chassis.transactions();
    while (true) {
      Tally tally = new Tally(lab.stats(), chassis.transactions());
      if (tally.manager.equals(earlier)) {
        return tally;
      }
      earlier = tally.manager;
    }
  }

  Tally since(Tally earlier) {
    return new Tally(
        twin.since(earlier.twin),
        new Transactions(
            manager.change() - earlier.manager.change(),
            manager.sweep() - earlier.manager.sweep(),
            manager.audit() - earlier.manager.audit()));
  }

  /** All that the twin saw but sweeps and audits, so what no manager counted is charged too. */
  Metric budgeted() {
    return Metric.of("transactions", twin.maintenance() - manager.sweep() - manager.audit(), UNIT);
  }

  /** Four parts, and the twin's total, which they add up to. */
  List<Metric> breakdown() {
    long metered = manager.change() + manager.sweep() + manager.audit();
    return List.of(
        Metric.of("managerTransactions", manager.change(), UNIT),
        Metric.of("electionTransactions", twin.maintenance() - metered, UNIT),
        Metric.of("sweepTransactions", manager.sweep(), UNIT),
        Metric.of("auditTransactions", manager.audit(), UNIT),
        Metric.of("totalTransactions", twin.maintenance(), UNIT));
  }
}
