package rioja.routing.core.chassis;

import java.util.BitSet;

/** One direction of a trunk, with the number of flows routed over it so far. */
final class Channel {
  final int from;
  final int exitPort;
  final int to;
  final int entryPort;
  final int weight;

  /** The ports by which a packet may leave after this channel. */
  final BitSet onward = new BitSet();

  long load;

  Channel(int from, int exitPort, int to, int entryPort, int weight) {
    this.from = from;
    this.exitPort = exitPort;
    this.to = to;
    this.entryPort = entryPort;
    this.weight = weight;
  }

  boolean mayPrecede(Channel next) {
    return onward.get(next.exitPort);
  }
}
