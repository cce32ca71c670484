package rioja.networks.plan;

import java.util.HashSet;
import java.util.Set;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.networks.book.Flow;

/**
 * The members that use one direction of a link. Each sends and receives at most the network's
 * bandwidth, so the link carries at most that for each sender, and at most that for each receiver.
 */
final class Hose {
  private final PortRef to;
  private final long total;
  private final long free;
  private final Set<DeviceName> senders = new HashSet<>();
  private final Set<DeviceName> receivers = new HashSet<>();

  /** In bits a second; {@code free} is what other networks leave. */
  Hose(PortRef to, long total, long free) {
    this.to = to;
    this.total = total;
    this.free = free;
  }

  PortRef to() {
    return to;
  }

  long total() {
    return total;
  }

  long free() {
    return Math.max(0, free);
  }

  /** How many times the network's bandwidth the link must have. */
  int streams() {
    return Math.min(senders.size(), receivers.size());
  }

  int streamsWith(Flow flow) {
    return Math.min(
        senders.size() + (senders.contains(flow.from()) ? 0 : 1),
        receivers.size() + (receivers.contains(flow.to()) ? 0 : 1));
  }

  void add(Flow flow) {
    senders.add(flow.from());
    receivers.add(flow.to());
  }
}
