package rioja.networks.book;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.Fence;
import rioja.fabric.DeviceName;
import rioja.fabric.network.NetworkSpec;

/** A network's one record in a region, which also keeps its name unique there. */
public record Head(@Nullable Part live, @Nullable Promise promise) {
  public static final Head NONE = new Head(null, null);

  /**
   * A change that is ready, and that only its coordinator can decide.
   *
   * @param part null if the network is to leave this region
   */
  public record Promise(Fence fence, RegionName coordinator, @Nullable Part part) {
    public Promise {
      requireNonNull(fence);
      requireNonNull(coordinator);
    }
  }

  public Optional<Part> part() {
    return Optional.ofNullable(live);
  }

  /** The members that a change brings. Only these must be online. */
  public List<DeviceName> newcomers(NetworkSpec next) {
    Set<DeviceName> known = part().map(part -> Set.copyOf(part.spec().members())).orElse(Set.of());
    return next.members().stream().filter(member -> !known.contains(member)).toList();
  }

  /** A network that lacks room can always be told to do with the same or less. */
  public boolean asksNoMore(NetworkSpec next) {
    return part()
        .filter(part -> part.condition().lacksRoom() && newcomers(next).isEmpty())
        .filter(part -> next.bandwidth().compareTo(part.spec().bandwidth()) <= 0)
        .isPresent();
  }

  /** The books in which the network has, or is about to have, a share. */
  public List<BookId> books() {
    return Stream.concat(
            part().stream(), Stream.ofNullable(promise == null ? null : promise.part()))
        .flatMap(each -> each.books().stream())
        .distinct()
        .toList();
  }
}
