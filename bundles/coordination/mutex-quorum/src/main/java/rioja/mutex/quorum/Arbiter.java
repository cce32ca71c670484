package rioja.mutex.quorum;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.Circle;
import rioja.mutex.quorum.Note.Kind;

/** Has one vote on one lock, and gives it to the earliest request. */
final class Arbiter {
  private record Bid(long time, RegionName region) {}

  private static final Comparator<Bid> EARLIEST =
      Comparator.comparingLong(Bid::time).thenComparing(Bid::region);

  private final LockName lock;
  private final Circle circle;
  private final NavigableSet<Bid> waiting = new TreeSet<>(EARLIEST);
  private @Nullable Bid favoured;

  /**
   * The bid on whose behalf the vote was asked back. All others that wait know that they failed.
   */
  private @Nullable Bid challenger;

  private long time;
  private long entries;

  Arbiter(LockName lock, Circle circle) {
    this.lock = lock;
    this.circle = circle;
  }

  void request(RegionName region, long requestTime) {
    Bid bid = new Bid(requestTime, region);
    time = Math.max(time, requestTime);
    waiting.add(bid);
    if (favoured == null) {
      grant();
    } else if (!waiting.first().equals(bid) || EARLIEST.compare(favoured, bid) < 0) {
      tell(bid, Kind.FAILED);
    } else {
      // The published algorithm forgets an overtaken challenger, and can deadlock (Sanders, 1987).
      if (challenger != null) {
        tell(challenger, Kind.FAILED);
      } else {
        tell(favoured, Kind.INQUIRE);
      }
      challenger = bid;
    }
  }

  void takeBack() {
    if (favoured != null) {
      waiting.add(favoured);
      grant();
    }
  }

  void release(long count) {
    entries = Math.max(entries, count);
    grant();
  }

  private void grant() {
    challenger = null;
    favoured = waiting.pollFirst();
    if (favoured != null) {
      circle.send(favoured.region(), new Note(Kind.GRANT, lock, time, entries));
    }
  }

  private void tell(Bid bid, Kind kind) {
    circle.send(bid.region(), new Note(kind, lock));
  }
}
