package rioja.cluster.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import rioja.platform.RefusedException;

/**
 * Writes that are made together, if every guard holds. The limits leave room within etcd's default
 * 128 operations and 1.5 MiB.
 */
public record Transaction(List<Guard> guards, List<Write> writes) {
  /** The most guards, and the most writes. */
  public static final int MAX_OPERATIONS = 120;

  /** The most bytes of keys and values, the guards' included. */
  public static final int MAX_BYTES = 1024 * 1024;

  public Transaction {
    guards = List.copyOf(guards);
    writes = List.copyOf(writes);
    requireAtMost(MAX_OPERATIONS, guards.size(), "guards");
    requireAtMost(MAX_OPERATIONS, writes.size(), "writes");
    requireAtMost(
        MAX_BYTES, bytes(guards) + writes.stream().mapToLong(Transaction::bytes).sum(), "bytes");
  }

  /** Deals writes, in order, into as few transactions as the limits allow, each with the guards. */
  public static List<Transaction> split(List<Guard> guards, List<Write> writes) {
    List<Transaction> parts = new ArrayList<>();
    List<Write> part = new ArrayList<>();
    long room = MAX_BYTES - bytes(guards);
    long used = 0;
    for (Write write : writes) {
      if (part.size() == MAX_OPERATIONS || used + bytes(write) > room) {
        parts.add(new Transaction(guards, part));
        part.clear();
        used = 0;
      }
      part.add(write);
      used += bytes(write);
    }
    if (!part.isEmpty()) {
      parts.add(new Transaction(guards, part));
    }
    return parts;
  }

  private static void requireAtMost(int limit, long count, String what) {
    if (count > limit) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT,
          "a transaction holds at most %d %s, not %d".formatted(limit, what, count));
    }
  }

  private static long bytes(List<Guard> guards) {
    return guards.stream()
        .mapToLong(g -> bytes(g.key()) + (g instanceof Guard.Holds h ? bytes(h.value()) : 0))
        .sum();
  }

  private static long bytes(Write write) {
    return bytes(write.key()) + (write instanceof Write.Put put ? bytes(put.value()) : 0);
  }

  private static long bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
