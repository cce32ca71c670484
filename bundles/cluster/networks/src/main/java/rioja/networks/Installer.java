package rioja.networks;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import rioja.cluster.records.ChassisStatus;
import rioja.fabric.ChassisName;
import rioja.fabric.network.NetworkName;
import rioja.networks.book.BookId;
import rioja.networks.plan.Atlas;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Waits until the chassis have put their books into their switches. They do so unasked, too. */
public final class Installer {
  private static final Duration DEADLINE = Duration.ofSeconds(10);
  private static final long PATIENCE_MILLIS = 20_000;
  private static final long RETRY_MILLIS = 100;

  private final Surroundings surroundings;

  Installer(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  /**
   * Follows a chassis through a takeover, but leaves out those that had no primary to begin with.
   */
  public void confirm(NetworkName name, Map<BookId, Long> serials, Atlas atlas) {
    long deadline = surroundings.nowMillis() + PATIENCE_MILLIS;
    for (Set<ChassisName> left = attempt(concerned(serials, atlas), serials);
        !left.isEmpty();
        left = attempt(left, serials)) {
      if (surroundings.nowMillis() >= deadline) {
        throw new RefusedException(
            Reason.UNAVAILABLE,
            "the change of %s is stored, but %s has not confirmed it; it takes effect when that chassis's manager answers"
                .formatted(name, left.iterator().next()));
      }
      surroundings.pause(RETRY_MILLIS);
    }
  }

  /** Asks each chassis once, and gives those that did not confirm. */
  Set<ChassisName> attempt(Set<ChassisName> chassis, Map<BookId, Long> serials) {
    Set<ChassisName> left = new TreeSet<>(chassis);
    Map<ChassisName, CompletableFuture<Boolean>> answers = new TreeMap<>();
    for (ChassisStatus status : surroundings.roles()) {
      BoardName primary = status.primary();
      if (primary != null && left.contains(status.name())) {
        Calls.Serials wanted =
            new Calls.Serials(
                serials.getOrDefault(new BookId(status.name()), 0L),
                serials.getOrDefault(BookId.SEALS, 0L));
        answers.put(
            status.name(),
            surroundings
                .call(primary, Calls.INSTALL, wanted, DEADLINE)
                .handle((done, failure) -> failure == null));
      }
    }
    answers.forEach(
        (name, answer) -> {
          if (surroundings.await(answer)) {
            left.remove(name);
          }
        });
    return left;
  }

  static Set<ChassisName> concerned(Map<BookId, Long> serials, Atlas atlas) {
    return atlas.home().stream()
        .filter(each -> serials.containsKey(BookId.SEALS) || serials.containsKey(new BookId(each)))
        .filter(each -> !atlas.unmanaged().contains(each))
        .collect(Collectors.toSet());
  }
}
