package rioja.networks.book;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.network.Overlay;

/**
 * One network's record in a book.
 *
 * @param prepared holds its links and entries until its regions have decided, but is not laid
 * @param retired what the switches may still hold, until the chassis confirms that they do not
 */
public record Booking(@Nullable Share live, @Nullable Share prepared, List<Overlay.Layer> retired) {
  public static final Booking NONE = new Booking(null, null, List.of());

  public Booking {
    retired = List.copyOf(retired);
  }

  public Booking withLive(@Nullable Share next) {
    boolean outdated = live != null && (next == null || !next.layer().equals(live.layer()));
    return new Booking(
        next,
        prepared,
        outdated
            ? Stream.concat(retired.stream(), Stream.of(requireNonNull(live).layer()))
                .distinct()
                .toList()
            : retired);
  }

  public Booking withPrepared(@Nullable Share next) {
    return new Booking(live, next, retired);
  }

  public Stream<Share> shares() {
    return Stream.concat(Stream.ofNullable(live), Stream.ofNullable(prepared));
  }
}
