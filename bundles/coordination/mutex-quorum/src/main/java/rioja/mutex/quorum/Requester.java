package rioja.mutex.quorum;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.Circle;
import rioja.mutex.quorum.Note.Kind;

/** Gathers the votes of a quorum for one lock. */
final class Requester {
  private final LockName lock;
  private final Circle circle;
  private final List<RegionName> quorum;
  private final Set<RegionName> votes = new TreeSet<>();
  private final Set<RegionName> refusals = new TreeSet<>();
  private final Set<RegionName> inquiries = new TreeSet<>();
  private long time;
  private long entries;

  Requester(LockName lock, Circle circle, List<RegionName> quorum) {
    this.lock = lock;
    this.circle = circle;
    this.quorum = quorum;
  }

  void ask() {
    Note request = new Note(Kind.REQUEST, lock, ++time, 0);
    quorum.forEach(arbiter -> circle.send(arbiter, request));
  }

  void leave() {
    votes.clear();
    Note release = new Note(Kind.RELEASE, lock, 0, entries);
    quorum.forEach(arbiter -> circle.send(arbiter, release));
  }

  /**
   * The last holder's quorum shares an arbiter with this one, so the highest count is among them.
   */
  void granted(RegionName arbiter, Note grant) {
    time = Math.max(time, grant.time());
    entries = Math.max(entries, grant.entries());
    votes.add(arbiter);
    refusals.remove(arbiter);
    if (inside()) {
      inquiries.clear();
      circle.enter(lock, ++entries);
    }
  }

  void failed(RegionName arbiter) {
    refusals.add(arbiter);
    relinquishIfBeaten();
  }

  /** An inquiry that crossed the release is about a vote that has gone back already. */
  void inquired(RegionName arbiter) {
    if (votes.contains(arbiter) && !inside()) {
      inquiries.add(arbiter);
      relinquishIfBeaten();
    }
  }

  private void relinquishIfBeaten() {
    if (!refusals.isEmpty()) {
      inquiries.forEach(arbiter -> circle.send(arbiter, new Note(Kind.RELINQUISH, lock)));
      votes.removeAll(inquiries);
      refusals.addAll(inquiries);
      inquiries.clear();
    }
  }

  private boolean inside() {
    return votes.size() == quorum.size();
  }
}
