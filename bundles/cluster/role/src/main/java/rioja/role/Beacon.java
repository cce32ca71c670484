package rioja.role;

import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Mport;

/** Sends this board's heartbeats: at each interval, and at once when there is news. */
final class Beacon {
  private final Timing timing;
  private final Mport mport;
  private final Surroundings surroundings;
  private long sequence;
  private long dueAt;
  private long pausedUntil;
  private int lastPayload;

  Beacon(Timing timing, Mport mport, Surroundings surroundings) {
    this.timing = timing;
    this.mport = mport;
    this.surroundings = surroundings;
  }

  long dueAt() {
    return dueAt;
  }

  /** Goes on from where this board's last run stopped, as the peer remembers it. */
  void continueAfter(long echo, long now) {
    if (echo > sequence) {
      sequence = echo;
      hurry(now);
    }
  }

  void hurry(long now) {
    dueAt = now;
  }

  void pause(long millis, long now) {
    pausedUntil = Math.max(pausedUntil, now + Math.min(millis, Timing.LONGEST_PAUSE_MILLIS));
    hurry(now);
  }

  void skip(long now) {
    dueAt = now + timing.heartbeatMillis();
  }

  void endPause() {
    pausedUntil = 0;
  }

  int pauseLeft(long now) {
    return (int) Math.max(0, pausedUntil - now);
  }

  /**
   * Beats if it is time.
   *
   * @param routed whether a doorbell has a chance to arrive
   */
  void beat(Seat seat, Report report, long echo, boolean routed, long now) {
    int payload = report.toDoorbell();
    if (now < dueAt && payload == lastPayload) {
      return;
    }
    dueAt = now + timing.heartbeatMillis();
    lastPayload = payload;
    if (seat.alone()) {
      return;
    }
    surroundings.send(new Heartbeat(seat.own().name(), ++sequence, echo, report));
    try {
      if (routed) {
        mport.ring(seat.peer().orElseThrow().id(), payload);
      }
    } catch (FabricException lost) {
      // The peer raises the alarm for a path that stays quiet.
    }
  }
}
