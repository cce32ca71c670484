package rioja.updater;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.cluster.upgrade.BoardReport;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.UpgradeStatus;
import rioja.platform.Json;

/**
 * The keys of the rollout and the boards' reports. Their format is their own and never changes, so
 * that a board on any release can be upgraded.
 */
final class Ledger {
  static final String PREFIX = "/rioja/upgrade/";

  private static final String ROLLOUT = PREFIX + "rollout";
  private static final String REPORTS = PREFIX + "boards/";

  private static final int FORMAT = 1;

  private final ObjectMapper json = Json.newMapper();
  private final Store store;

  Ledger(Store store) {
    this.store = store;
  }

  Snapshot read() {
    return store.read(PREFIX);
  }

  UpgradeStatus status(Snapshot keys) {
    return new UpgradeStatus(
        rollout(keys).orElse(null),
        keys.under(REPORTS).stream()
            .flatMap(key -> parse(key, BoardReport.class).stream())
            .toList());
  }

  Optional<Rollout> rollout(Snapshot keys) {
    return keys.get(ROLLOUT).flatMap(key -> parse(key, Rollout.class));
  }

  /** Returns false if someone has changed the rollout since it was read. */
  boolean replace(Snapshot read, Rollout next) {
    return store.commit(
        new Transaction(
            List.of(read.unchanged(ROLLOUT)), List.of(new Write.Put(ROLLOUT, text(next)))));
  }

  /** Writes a report, unless it stands already. */
  void publish(Snapshot read, BoardReport report, LeaseId lease) {
    Write.Put put = new Write.Put(REPORTS + report.board(), text(report), lease);
    if (read.get(put.key())
        .filter(held -> held.value().equals(put.value()) && lease.equals(held.lease()))
        .isEmpty()) {
      store.commit(new Transaction(List.of(), List.of(put)));
    }
  }

  private String text(Record value) {
    return json.createObjectNode()
        .put("format", FORMAT)
        .setAll(json.<ObjectNode>valueToTree(value))
        .toString();
  }

  private <T> Optional<T> parse(KeyValue entry, Class<T> type) {
    try {
      return Optional.ofNullable(json.readValue(entry.value(), type));
    } catch (JsonProcessingException damaged) {
      return Optional.empty();
    }
  }
}
