package rioja.twin;

import java.nio.ByteBuffer;

/**
 * One DMA write: a run of NWRITE packets, of which only the last asks for a response. Its data may
 * be handed over in parts, and whatever happens to the fabric in between meets the later packets.
 */
public final class Transfer {
  /** The most that a packet carries. */
  public static final int PAYLOAD_BYTES = 256;

  /** What the sender learns. */
  public enum Outcome {
    /** The last packet was stored. */
    ACKNOWLEDGED,
    /** The last packet met no window. */
    REFUSED,
    /** The last packet or its response was lost, or has not been sent yet. */
    NO_RESPONSE
  }

  private final Fabric fabric;
  private final Endpoint sender;
  private final int destination;
  private final LinkModel time;
  private long address;
  private int unsent;
  private Outcome outcome = Outcome.NO_RESPONSE;

  Transfer(Endpoint sender, int destination, long address, int bytes) {
    this.fabric = sender.fabric;
    this.sender = sender;
    this.destination = destination;
    this.address = address;
    this.unsent = bytes;
    this.time = new LinkModel(fabric.wideIds);
  }

  /** Sends the next part of the data. */
  public Transfer send(ByteBuffer part) {
    if (part.remaining() > unsent) {
      throw new IllegalArgumentException("the transfer has only " + unsent + " bytes left");
    }
    for (int at = part.position(); at < part.limit(); at += PAYLOAD_BYTES) {
      ByteBuffer payload = part.slice(at, Math.min(PAYLOAD_BYTES, part.limit() - at));
      unsent -= payload.remaining();
      if (sender.fitted && sender.masterEnabled()) {
        sendPacket(payload, unsent == 0);
      }
      address += payload.remaining();
    }
    fabric.settle();
    return this;
  }

  public Outcome outcome() {
    return outcome;
  }

  /** The modelled time up to the response, once one has come. */
  public long nanos() {
    return time.nanos();
  }

  private void sendPacket(ByteBuffer payload, boolean last) {
    time.beginWrite(payload.remaining(), last);
    Port arrival = fabric.carryData(sender.port, destination, time::cross);
    if (arrival == null || !(arrival.device instanceof Endpoint receiver) || receiver.silent) {
      return;
    }
    Losses.DataFate fate = fabric.losses.nextDataFate();
    if (fate == Losses.DataFate.LOST) {
      return;
    }
    boolean stored = receiver.store(address, payload, fate == Losses.DataFate.CORRUPTED);
    if (last) {
      respond(arrival, stored ? Outcome.ACKNOWLEDGED : Outcome.REFUSED);
    }
  }

  private void respond(Port from, Outcome status) {
    time.beginResponse();
    if (fabric.carryData(from, sender.id(), time::cross) == sender.port) {
      outcome = status;
    }
  }
}
