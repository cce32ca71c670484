package rioja.mutex.token;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.Circle;
import rioja.mutex.token.TokenMessage.Request;
import rioja.mutex.token.TokenMessage.Token;

/** One region's stop on the ring of one lock. */
final class Station {
  static final long RESEND_MILLIS = 2000;

  private final LockName lock;
  private final Circle circle;

  /** The token's queue while the token is here, and else the requests that are parked here. */
  private final NavigableSet<Wish> queue = new TreeSet<>();

  private boolean hasToken;
  private boolean inside;
  private long entries;
  private long time;
  private @Nullable Wish open;
  private long resendAt;

  /** Each token begins at the head of the ring. */
  Station(LockName lock, Circle circle) {
    this.lock = lock;
    this.circle = circle;
    hasToken = circle.ring().get(0).equals(circle.self());
  }

  boolean hasToken() {
    return hasToken;
  }

  void ask() {
    open = new Wish(++time, circle.self());
    if (hasToken) {
      enter(); // R1
    } else {
      request(open, false);
    }
  }

  void leave() {
    inside = false;
    passOn();
  }

  /** R2: until served, since any copy may be lost. */
  void resendIfDue() {
    if (open != null && circle.nowMillis() >= resendAt) {
      request(open, true);
    }
  }

  void hear(Request request) {
    Wish wish = request.wish();
    if (wish.region().equals(circle.self()) || !circle.ring().contains(wish.region())) {
      return; // R4: it has been all the way round, or nobody is there to serve.
    }
    time = Math.max(time, wish.time());
    if (!hasToken && open == null) {
      forward(request);
      return;
    }
    enqueue(wish);
    if (hasToken && !inside) {
      passOn();
    }
  }

  void take(Token token) {
    hasToken = true;
    entries = token.entries();
    time = Math.max(time, token.time());
    token.queue().forEach(this::enqueue);
    queue.removeIf(wish -> wish.region().equals(circle.self()));
    if (open != null) {
      enter();
    } else {
      passOn(); // R3: the request was a copy of one that has been served.
    }
  }

  private void enter() {
    open = null;
    resendAt = 0;
    inside = true;
    circle.enter(lock, ++entries);
  }

  private void passOn() {
    Wish next = queue.pollFirst();
    if (next != null) {
      circle.send(next.region(), new Token(lock, entries, time, List.copyOf(queue)));
      queue.clear();
      hasToken = false;
    }
  }

  /** A region has one open request, so its latest one replaces any other. */
  private void enqueue(Wish wish) {
    queue.removeIf(other -> other.region().equals(wish.region()) && other.time() < wish.time());
    if (queue.stream().noneMatch(other -> other.region().equals(wish.region()))) {
      queue.add(wish);
    }
  }

  private void request(Wish wish, boolean resend) {
    resendAt = circle.nowMillis() + RESEND_MILLIS;
    forward(new Request(lock, wish, resend));
  }

  private void forward(Request request) {
    List<RegionName> ring = circle.ring();
    circle.send(ring.get((ring.indexOf(circle.self()) + 1) % ring.size()), request);
  }
}
