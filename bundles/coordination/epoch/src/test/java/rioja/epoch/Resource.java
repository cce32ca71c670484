package rioja.epoch;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.Hold;
import rioja.coordination.lock.LockName;

/** What a lock guards: a counter behind a fence. It also judges the holds, by the true time. */
final class Resource {
  final LockName lock;
  private final World world;
  private Claim holder;
  private Region lingerer;
  private long heldUntil;
  private Fence lastGranted = new Fence(0);
  private Fence highestSeen = new Fence(0);
  private long value;
  private long acceptedWrites;

  Resource(World world, LockName lock) {
    this.world = world;
    this.lock = lock;
  }

  void granted(Hold hold, Region by) {
    check(
        hold.fence().compareTo(lastGranted) > 0,
        "the fencing number %s follows %s",
        hold.fence(),
        lastGranted);
    check(world.now() >= heldUntil, "%s is granted while %s holds it", hold.claim(), holder);
    lastGranted = hold.fence();
    holder = hold.claim();
    renewed(hold, by);
    lingerer = null;
  }

  /** The region whose client holds the lock, and has renewed it. */
  Optional<Region> lingerer() {
    return Optional.ofNullable(lingerer).filter(any -> world.now() < heldUntil);
  }

  void renewed(Hold hold, Region by) {
    check(hold.claim().equals(holder), "%s is renewed after %s was granted", hold.claim(), holder);
    heldUntil = world.now() + (long) ((hold.validMillis() - 1) / by.clockSpeed);
    lingerer = by;
  }

  void done(Claim claim) {
    if (claim.equals(holder)) {
      heldUntil = 0;
    }
  }

  /** Raises the fence, as a holder does before it reads. */
  long read(Fence fence) {
    highestSeen = Collections.max(List.of(highestSeen, fence));
    return value;
  }

  void write(Fence fence, long next) {
    if (fence.equals(highestSeen)) {
      value = next;
      check(
          value == ++acceptedWrites,
          "a write under %s has undone another, and left %s",
          fence,
          value);
    }
  }

  private void check(boolean condition, String complaint, Object first, Object second) {
    if (!condition) {
      throw new AssertionError("at " + world.now() + " ms " + complaint.formatted(first, second));
    }
  }
}
