package rioja.linktest;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.Leg;
import rioja.fabric.nms.RouteTrace;
import rioja.linktest.Messages.Follow;

/**
 * A packet's way from one board to another, as the primaries read it from their switches.
 *
 * @param failure why the packet is lost, or null if nothing is known against it
 * @param unread the chassis at which the reading stopped, or null if it came to an end
 */
record Way(List<RouteTrace.Hop> hops, @Nullable String failure, @Nullable ChassisName unread) {
  static Way follow(Calls calls, End from, End to) {
    List<RouteTrace.Hop> hops = new ArrayList<>();
    PortRef ingress = from.attachment();
    for (Set<PortRef> entered = new HashSet<>(); entered.add(ingress); ) {
      ChassisName chassis = ingress.device().chassis();
      Optional<Leg> leg =
          calls.timeIsUp()
              ? Optional.empty()
              : calls.askPrimary(chassis, Messages.FOLLOW, new Follow(ingress, to.id())).join();
      if (leg.isEmpty()) {
        return new Way(hops, null, chassis);
      }
      hops.addAll(leg.get().hops());
      PortRef onward = leg.get().onward();
      if (onward == null) {
        return new Way(hops, leg.get().failure(), null);
      }
      ingress = onward;
    }
    return new Way(hops, "it circles through " + ingress.device(), null);
  }

  Stream<PortRef> ports() {
    return hops.stream()
        .flatMap(
            hop ->
                Stream.concat(Stream.of(hop.in()), Stream.ofNullable(hop.out()))
                    .map(hop.at()::port));
  }
}
