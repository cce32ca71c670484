package rioja.routing.core.chassis;

import java.util.HashSet;
import java.util.Set;

/** One direction of a trunk, with the number of flows routed over it so far. */
final class Channel {
  final int from;
  final int exitPort;
  final int to;
  final int entryPort;
  final int weight;

  /** The channels that a packet may take after this one. */
  final Set<Channel> onward = new HashSet<>();

  long load;

  Channel(int from, int exitPort, int to, int entryPort, int weight) {
    this.from = from;
    this.exitPort = exitPort;
    this.to = to;
    this.entryPort = entryPort;
    this.weight = weight;
  }
}
