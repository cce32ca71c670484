package rioja.role;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Optional;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;

/**
 * One heartbeat over Ethernet.
 *
 * @param sequence rises with each heartbeat, so that late and repeated ones can be told
 * @param echo the highest sequence heard from the receiver, which goes on from there after a
 *     restart
 */
public record Heartbeat(DeviceName sender, long sequence, long echo, Report report) {
  /** No heartbeat is longer. */
  static final int MOST_BYTES = 160;

  private static final int MAGIC = 0x5249_4F48;
  private static final byte FORMAT = 1;

  /** Far above real use, and far enough below overflow. */
  private static final long HIGHEST_COUNT = 1L << 62;

  /** The heartbeat in a datagram, unless it is malformed or of another format. */
  public static Optional<Heartbeat> decode(ByteBuffer datagram) {
    try {
      if (datagram.getInt() != MAGIC || datagram.get() != FORMAT) {
        return Optional.empty();
      }
      long sequence = count(datagram);
      long echo = count(datagram);
      Term term = new Term(count(datagram));
      int pauseMillis = datagram.getInt();
      int flags = Short.toUnsignedInt(datagram.getShort());
      byte[] name = new byte[Byte.toUnsignedInt(datagram.get())];
      datagram.get(name);
      DeviceName sender = new DeviceName(new String(name, US_ASCII));
      return Report.fromDoorbell(flags, term)
          .map(brief -> new Report(brief.stance(), term, brief.fitness(), pauseMillis))
          .map(report -> new Heartbeat(sender, sequence, echo, report));
    } catch (BufferUnderflowException | IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  public ByteBuffer encode() {
    byte[] name = sender.text().getBytes(US_ASCII);
    return ByteBuffer.allocate(MOST_BYTES)
        .putInt(MAGIC)
        .put(FORMAT)
        .putLong(sequence)
        .putLong(echo)
        .putLong(report.term().number())
        .putInt(report.pauseMillis())
        .putShort((short) report.toDoorbell())
        .put((byte) name.length)
        .put(name)
        .flip();
  }

  private static long count(ByteBuffer datagram) {
    long count = datagram.getLong();
    if (count < 0 || count > HIGHEST_COUNT) {
      throw new IllegalArgumentException(count + " is out of bounds");
    }
    return count;
  }
}
