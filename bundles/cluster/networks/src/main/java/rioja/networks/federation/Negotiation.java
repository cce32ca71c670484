package rioja.networks.federation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import rioja.cluster.region.RegionName;
import rioja.fabric.PortRef;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.book.Flow;
import rioja.networks.book.Passage;
import rioja.networks.plan.Bottleneck;
import rioja.networks.plan.Brief;
import rioja.networks.plan.Headroom;
import rioja.overlay.Gateway;
import rioja.overlay.Gazetteer;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * Finds a network's way through the regions. Each routes the flows that start or arrive in it, and
 * says by which fibres they leave. Where one is stuck, the flows before it try another fibre.
 */
final class Negotiation {
  private static final int DETOURS_A_CHASSIS = 4;

  /** Each region's answer, in the order in which they were first asked. */
  record Terms(Map<RegionName, Protocol.Reply> replies) {
    Optional<Bottleneck> bottleneck() {
      return replies.values().stream()
          .flatMap(each -> Stream.ofNullable(each.bottleneck()))
          .min(Bottleneck.NARROWEST_FIRST);
    }

    long ceiling() {
      return bottleneck().map(Bottleneck::ceiling).orElse(Long.MAX_VALUE);
    }
  }

  private final Protocol.Motion motion;
  private final NetworkSpec spec;
  private final Gazetteer gazetteer;
  private final Predicate<RegionName> usable;
  private final BiFunction<RegionName, Protocol.Proposal, Protocol.Reply> ask;
  private String obstacle = "";

  Negotiation(
      Protocol.Motion motion,
      Gazetteer gazetteer,
      Predicate<RegionName> usable,
      BiFunction<RegionName, Protocol.Proposal, Protocol.Reply> ask) {
    this.motion = motion;
    this.spec = requireNonNull(motion.spec());
    this.gazetteer = gazetteer;
    this.usable = usable;
    this.ask = ask;
  }

  /** The regions that have members. */
  static List<RegionName> homes(NetworkSpec spec, Gazetteer gazetteer) {
    return spec.chassis().stream()
        .flatMap(chassis -> gazetteer.site().regionOf(chassis).stream())
        .map(Itinerary::nameOf)
        .distinct()
        .toList();
  }

  /** Terms that carry the network's bandwidth, or else the widest. */
  Terms best() {
    return Headroom.climb(spec.bandwidth().bitsPerSecond(), this::attempt, Terms::ceiling)
        .orElseThrow(() -> new RefusedException(Reason.CONFLICT, obstacle));
  }

  private Optional<Terms> attempt(long bitsPerSecond) {
    Itinerary itinerary = new Itinerary(gazetteer, usable);
    for (int detours = 0; detours <= DETOURS_A_CHASSIS * spec.chassis().size(); detours++) {
      Map<RegionName, Protocol.Reply> replies = new LinkedHashMap<>();
      Optional<Flow> stuck = spread(new Bandwidth(bitsPerSecond), itinerary, replies);
      if (stuck.isEmpty()) {
        return Optional.of(new Terms(replies));
      }
      if (!avoid(stuck.get(), itinerary)) {
        break;
      }
    }
    return Optional.empty();
  }

  private boolean avoid(Flow stuck, Itinerary itinerary) {
    Optional<Gateway> entry = Optional.ofNullable(stuck.entry()).flatMap(gazetteer::gateway);
    return entry.isPresent() && itinerary.ban(entry.get().peer(), stuck.to().chassis());
  }

  /**
   * Asks each region again whenever more flows arrive in it. Gives a flow that is stuck, if one is.
   */
  private Optional<Flow> spread(
      Bandwidth probe, Itinerary itinerary, Map<RegionName, Protocol.Reply> replies) {
    List<RegionName> homes = homes(spec, gazetteer);
    Map<RegionName, Map<Flow, Optional<PortRef>>> flows = new HashMap<>();
    Set<RegionName> due = new LinkedHashSet<>(homes);
    while (!due.isEmpty()) {
      RegionName region = due.iterator().next();
      due.remove(region);
      List<Passage> passages = Passage.pack(flows.getOrDefault(region, Map.of()));
      List<Brief.Offer> offers = itinerary.offers(region, spec.chassis());
      Protocol.Reply reply =
          ask.apply(
              region,
              new Protocol.Proposal(
                  motion, Protocol.Stage.PROBE, probe, List.of(region), passages, offers));
      if (reply.stuck() != null) {
        obstacle = requireNonNullElse(reply.trouble(), "") + " (in " + region + ")";
        return Optional.of(reply.stuck());
      }
      replies.put(region, reply);
      flows.put(region, Passage.unpack(reply.passages()));
      Passage.unpack(reply.passages())
          .forEach(
              (flow, exit) ->
                  exit.flatMap(gazetteer::gateway)
                      .ifPresent(gateway -> pass(flow, gateway, flows, due)));
    }
    return Optional.empty();
  }

  private static void pass(
      Flow flow,
      Gateway gateway,
      Map<RegionName, Map<Flow, Optional<PortRef>>> flows,
      Set<RegionName> due) {
    RegionName next = Itinerary.nameOf(gateway.beyond());
    Flow arrival = new Flow(flow.from(), flow.to(), gateway.peer());
    if (flows
            .computeIfAbsent(next, any -> new LinkedHashMap<>())
            .putIfAbsent(arrival, Optional.empty())
        == null) {
      due.add(next);
    }
  }
}
