package rioja.role;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Alarm;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;

/** What was heard of the other controller, on which bus and when. Times are awake times. */
final class PeerWatch {
  private final Timing timing;
  private @Nullable Report report;
  private long sequence;
  private long ethernetAt = AwakeClock.LONG_AGO;
  private long doorbellAt = AwakeClock.LONG_AGO;
  private long pausedUntil = AwakeClock.LONG_AGO;
  private long appearedAt;

  PeerWatch(Timing timing) {
    this.timing = timing;
  }

  /** Returns whether the heartbeat is new. */
  boolean hear(Heartbeat heartbeat, long now) {
    if (heartbeat.sequence() <= sequence) {
      return false;
    }
    sequence = heartbeat.sequence();
    noteAppearance(now);
    ethernetAt = now;
    believe(heartbeat.report(), now);
    return true;
  }

  /** Doorbells have no order, so their word counts only while Ethernet has nothing newer. */
  void hearDoorbell(Report rung, long now) {
    noteAppearance(now);
    doorbellAt = now;
    int age = report == null ? 1 : rung.term().compareTo(report.term());
    if (age > 0 || (age == 0 && now - ethernetAt > 2L * timing.heartbeatMillis())) {
      believe(rung, now);
    }
  }

  /** Drops the peer's last word, which may have waited in a queue for any length of time. */
  void doubt() {
    report = null;
  }

  /** The peer's last word, if it is live and had heard of this term when it spoke. */
  Optional<Report> wordIn(Term term, long now) {
    return Optional.ofNullable(report).filter(word -> live(now) && word.term().equals(term));
  }

  long sequence() {
    return sequence;
  }

  long heardAt() {
    return Math.max(ethernetAt, doorbellAt);
  }

  long pausedUntil() {
    return pausedUntil;
  }

  boolean paused(long now) {
    return now < pausedUntil;
  }

  boolean ringing(long now) {
    return now - doorbellAt < timing.timeoutMillis();
  }

  Optional<Alarm> alarm(DeviceName own, DeviceName peer, long now) {
    long patience = 2 * timing.settlingMillis();
    if (paused(now) || now - appearedAt < patience) {
      return Optional.empty();
    }
    if (now - heardAt() >= patience) {
      return Optional.of(
          new Alarm(
              "peer-silent",
              peer.text(),
              "%s hears nothing from %s, so the chassis has no spare controller; start or replace it"
                  .formatted(own, peer)));
    }
    if (heardAt() - ethernetAt >= patience) {
      return Optional.of(
          new Alarm(
              "heartbeat-ethernet-lost",
              peer.text(),
              "%s hears %s only over RapidIO; check the network, and listen and peer in rioja.role"
                  .formatted(own, peer)));
    }
    if (heardAt() - doorbellAt >= patience) {
      return Optional.of(
          new Alarm(
              "heartbeat-fabric-lost",
              peer.text(),
              "%s hears %s only over Ethernet; check the links between the two"
                  .formatted(own, peer)));
    }
    return Optional.empty();
  }

  private boolean live(long now) {
    return now - heardAt() < timing.timeoutMillis() || paused(now);
  }

  private void noteAppearance(long now) {
    if (now - heardAt() >= timing.timeoutMillis()) {
      appearedAt = now;
    }
  }

  private void believe(Report word, long now) {
    report = word;
    pausedUntil = now + word.pauseMillis();
  }
}
