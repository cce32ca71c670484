package rioja.epoch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.Hold;

/** Increments counters under their locks. While it is unruly it gives up, stalls and dies too. */
final class Client {
  boolean unruly = true;
  long served;

  /** Claims that failed although the client was no longer unruly when it made them. */
  final List<String> failures = new ArrayList<>();

  private final World world;
  private final Region region;
  private final List<Resource> resources;
  private int claims;

  Client(World world, Region region, List<Resource> resources) {
    this.world = world;
    this.region = region;
    this.resources = resources;
    rest();
  }

  private void rest() {
    world.after(world.random.nextLong(1, unruly ? 3000 : 500), this::claim);
  }

  private void claim() {
    Resource resource = resources.get(world.random.nextInt(resources.size()));
    Claim claim =
        new Claim(
            new ClaimId(Long.toHexString(world.random.nextLong())),
            resource.lock,
            region.name + "#" + claims++);
    boolean calm = !unruly;
    Duration timeout = Duration.ofMillis(chance(0.2) ? world.random.nextLong(2000) : 3_600_000);
    region
        .acquire(claim, timeout)
        .whenComplete(
            (hold, failure) -> {
              // The future would swallow a violation.
              world.after(
                  0,
                  () -> {
                    if (hold != null) {
                      resource.granted(hold, region);
                      served += calm ? 1 : 0;
                      work(
                          resource,
                          hold,
                          resource.read(hold.fence()),
                          chance(0.15) ? world.random.nextInt(15) : 0);
                    } else {
                      if (calm) {
                        failures.add(failure.getMessage());
                      }
                      rest();
                    }
                  });
            });
  }

  private void work(Resource resource, Hold hold, long read, int renewals) {
    if (chance(0.02)) {
      rest();
    } else if (renewals > 0) {
      long pause = chance(0.05) ? world.random.nextLong(12_000) : 1000;
      world.after(
          pause,
          () ->
              region
                  .renew(hold.claim())
                  .whenComplete(
                      (renewed, failure) ->
                          world.after(
                              0,
                              () -> {
                                if (renewed != null) {
                                  resource.renewed(renewed, region);
                                }
                                // Even if it has lost the lock: the fence must stop it.
                                work(resource, hold, read, renewals - 1);
                              })));
    } else {
      world.after(
          world.random.nextLong(30),
          () -> {
            resource.write(hold.fence(), read + 1);
            resource.done(hold.claim());
            region.release(hold.claim());
            rest();
          });
    }
  }

  private boolean chance(double share) {
    return unruly && world.random.nextDouble() < share;
  }
}
