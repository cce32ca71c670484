package rioja.cnms.plan;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;

/** Where each fibre takes the packets for one chassis. */
final class Ways {
  /**
   * A way that arrives.
   *
   * @param inlet where it enters the next chassis
   * @param rest null if the next chassis is the destination
   */
  record Way(PortRef inlet, ChassisName next, @Nullable Way rest) {
    /** This way and all that remain of it further on. */
    Stream<Way> stages() {
      return Stream.concat(Stream.of(this), rest == null ? Stream.empty() : rest.stages());
    }

    /** Whether it enters no chassis twice, nor the one that it starts from. */
    boolean isDirectFrom(ChassisName start) {
      return !enters(start) && (rest == null || rest.isDirectFrom(next));
    }

    int fibres() {
      return rest == null ? 1 : 1 + rest.fibres();
    }

    boolean enters(ChassisName chassis) {
      return next.equals(chassis) || (rest != null && rest.enters(chassis));
    }
  }

  private final Network network;
  private final ChassisName to;
  private final Map<PortRef, Optional<Way>> known = new HashMap<>();

  Ways(Network network, ChassisName to) {
    this.network = network;
    this.to = to;
  }

  /** The way of packets that leave a chassis by a port, unless they are lost. */
  Optional<Way> from(@Nullable PortRef exit) {
    if (exit == null || !network.isFibre(exit)) {
      return Optional.empty();
    }
    // Packets that come round to this port again find it marked as lost.
    Optional<Way> way = known.putIfAbsent(exit, Optional.empty());
    if (way == null) {
      Interior next = network.beyond(exit);
      way =
          next.name().equals(to)
              ? Optional.of(new Way(network.peer(exit), to, null))
              : from(next.pass(network.peer(exit), to).exit())
                  .map(rest -> new Way(network.peer(exit), next.name(), rest));
      known.put(exit, way);
    }
    return way;
  }

  /** Whether the packets of every sender of a chassis arrive. */
  boolean serve(Interior chassis, Demand demand) {
    if (demand.allPairs()) {
      return chassis.exitsOfSenders(to).stream()
          .allMatch(exit -> exit.flatMap(this::from).isPresent());
    }
    return demand.senders(chassis, to).stream()
        .allMatch(sender -> network.journey(sender, to).arrives());
  }
}
