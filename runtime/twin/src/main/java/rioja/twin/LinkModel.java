package rioja.twin;

import java.util.HashMap;
import java.util.Map;

/**
 * The time that the packets of one transfer take on otherwise idle links. A link sends one packet
 * after another, and a switch cuts through: it passes each bit on after a fixed latency.
 */
final class LinkModel {
  /** The figure that Renesas advertises for its RapidIO switches and bridges. */
  private static final double SWITCH_NANOS = 100;

  /** Link and transport fields, then the transaction's type, its size or status, and its number. */
  private static final int HEADER_BYTES_WITHOUT_IDS = 4;

  private static final int ADDRESS_BYTES = 4;
  private static final int CRC_BYTES = 2;

  /** A longer packet carries a second CRC. */
  private static final int MOST_BYTES_UNDER_ONE_CRC = 80;

  private final int headerBytes;
  private final Map<Port, Double> busyUntil = new HashMap<>();

  private int packetBytes;
  private int delimiters;

  /** The earliest that the first and the last bit of the packet can leave by the next port. */
  private double head;

  private double tail;
  private double arrival;

  LinkModel(boolean wideIds) {
    headerBytes = HEADER_BYTES_WITHOUT_IDS + (wideIds ? 4 : 2);
  }

  /** Each packet's start symbol ends the one before, so only the last needs an end symbol. */
  void beginWrite(int payloadBytes, boolean last) {
    begin(headerBytes + ADDRESS_BYTES + roundUp(payloadBytes, 8), last ? 2 : 1, 0);
  }

  /** The response leaves once the whole of its request has arrived. */
  void beginResponse() {
    begin(headerBytes, 2, arrival);
  }

  private void begin(int bytes, int symbols, double at) {
    packetBytes = roundUp(bytes + CRC_BYTES * (bytes > MOST_BYTES_UNDER_ONE_CRC ? 2 : 1), 4);
    delimiters = symbols;
    head = at;
    tail = at;
  }

  /** The packet goes out of a port and over its link. */
  void cross(Port exit) {
    Training link = exit.training;
    int symbolBytes = link.idle() == Training.Idle.IDLE1 ? 4 : 8;
    double start = Math.max(head, busyUntil.getOrDefault(exit, 0.0));
    double sending = (packetBytes + delimiters * symbolBytes) / bytesPerNano(link);
    arrival = Math.max(start + sending, tail);
    busyUntil.put(exit, arrival);
    head = start + SWITCH_NANOS;
    tail = arrival + SWITCH_NANOS;
  }

  /** From the first bit sent until the last bit of the latest packet has arrived. */
  long nanos() {
    return Math.round(arrival);
  }

  private static double bytesPerNano(Training link) {
    double coding = link.gbaud() > 6.25 ? 64.0 / 67 : 8.0 / 10;
    return link.lanes() * link.gbaud() * coding / Byte.SIZE;
  }

  private static int roundUp(int bytes, int unit) {
    return (bytes + unit - 1) / unit * unit;
  }
}
