package rioja.epoch;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rioja.coordination.lock.LockName;
import rioja.epoch.Message.Letter;

/**
 * The line to one other participant, for one epoch. It delivers letters once and in order. Pulses
 * acknowledge them, so a letter costs one message unless it is lost.
 */
final class Link {
  private static final long RESEND_MILLIS = 400;
  private static final long MOST_EARLY = 4096;

  private record Sent(Letter letter, long at) {}

  private final Consumer<Message> wire;
  private final NavigableMap<Long, Sent> unacknowledged = new TreeMap<>();
  private final Map<Long, Letter> early = new HashMap<>();
  private long sent;
  private long received;
  private long beatAt;
  private @Nullable Long stamp;
  private long echo = Long.MIN_VALUE;

  Link(Consumer<Message> wire, long now) {
    this.wire = wire;
    beatAt = now;
  }

  void send(long epoch, JsonNode body, long now) {
    transmit(new Letter(epoch, ++sent, body), now);
  }

  /** Says whether the letter is news. One that is too far ahead is left to be sent again. */
  boolean take(Letter letter) {
    return letter.number() > received
        && (letter.number() > received + MOST_EARLY
            || early.putIfAbsent(letter.number(), letter) == null);
  }

  Optional<Letter> nextInOrder() {
    Optional<Letter> next = Optional.ofNullable(early.remove(received + 1));
    next.ifPresent(letter -> received++);
    return next;
  }

  /** An echo from the future would be a lease without end. */
  boolean plausible(Message.Beat beat, long now) {
    return beat.received() <= sent && (beat.echo() == null || beat.echo() <= now);
  }

  /** Says whether the beat is the latest. */
  boolean take(Message.Beat beat, long now) {
    if (stamp != null && beat.stamp() < stamp) {
      return false;
    }
    stamp = beat.stamp();
    beatAt = now;
    if (beat.echo() != null) {
      echo = Math.max(echo, beat.echo());
    }
    unacknowledged.headMap(beat.received(), true).clear();
    for (Sent each : List.copyOf(unacknowledged.values())) {
      if (now - each.at() >= RESEND_MILLIS) {
        transmit(each.letter(), now);
      }
    }
    return true;
  }

  Message.Beat beat(long now, List<LockName> carried) {
    return new Message.Beat(now, stamp, received, carried);
  }

  /** The latest time of this region's that the other is known to have seen within the epoch. */
  long echo() {
    return echo;
  }

  boolean silent(long now) {
    return now - beatAt > Timing.SILENCE;
  }

  private void transmit(Letter letter, long now) {
    unacknowledged.put(letter.number(), new Sent(letter, now));
    wire.accept(letter);
  }
}
