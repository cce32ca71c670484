package rioja.networks.federation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import rioja.cluster.network.NetworkState;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.Fence;
import rioja.fabric.PortRef;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.Surroundings;
import rioja.networks.book.Condition;
import rioja.networks.book.Flow;
import rioja.networks.book.Part;
import rioja.networks.book.Passage;
import rioja.networks.book.Treaty;
import rioja.overlay.Gazetteer;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** One change across regions, from the first question to the decision. */
final class Sitting {
  private static final Duration DEADLINE = Duration.ofSeconds(15);

  private final Surroundings surroundings;
  private final Embassy.Mission mission;
  private final Gazetteer gazetteer;
  private final Protocol.Motion motion;
  private final Optional<Part> current;
  private final Runnable keepMutex;
  private final Set<RegionName> asked = new LinkedHashSet<>();

  Sitting(
      Surroundings surroundings,
      Embassy.Mission mission,
      Gazetteer gazetteer,
      Protocol.Motion motion,
      Optional<Part> current,
      Runnable keepMutex) {
    this.surroundings = surroundings;
    this.mission = mission;
    this.gazetteer = gazetteer;
    this.motion = motion;
    this.current = current;
    this.keepMutex = keepMutex;
  }

  /** The regions that may have promised. */
  Set<RegionName> asked() {
    return asked;
  }

  /** All that must hear of the decision, those that the network leaves included. */
  List<RegionName> concerned() {
    return Stream.concat(asked.stream(), current.stream().flatMap(part -> part.regions().stream()))
        .distinct()
        .toList();
  }

  Negotiation.Terms negotiate() {
    for (RegionName home : Negotiation.homes(requireNonNull(motion.spec()), gazetteer)) {
      if (!mission.isMember(home)) {
        throw new RefusedException(
            Reason.CONFLICT,
            "%s is not in the federation of %s; see `rioja region join`"
                .formatted(home, mission.self()));
      }
    }
    return new Negotiation(motion, gazetteer, mission::isHeard, this::ask).best();
  }

  /** Has each region promise its part. In a dry run they only plan it. */
  NetworkState prepare(Negotiation.Terms terms, Protocol.Stage stage) {
    NetworkSpec spec = requireNonNull(motion.spec());
    List<RegionName> regions =
        Stream.concat(Stream.of(mission.self()), terms.replies().keySet().stream())
            .distinct()
            .toList();
    List<Protocol.Reply> replies = new ArrayList<>();
    for (RegionName region : regions) {
      List<Passage> passages =
          Optional.ofNullable(terms.replies().get(region))
              .map(Protocol.Reply::passages)
              .orElse(List.of());
      replies.add(
          promise(
              region,
              new Protocol.Proposal(
                  motion, stage, spec.bandwidth(), regions, passages, List.of())));
    }
    // Any later change needs these too, so none can be made from the old treaty.
    formerHomes()
        .filter(home -> motion.fence() != null && !regions.contains(home))
        .forEach(this::dismiss);
    String trouble =
        replies.stream()
            .flatMap(each -> Stream.ofNullable(each.trouble()))
            .findFirst()
            .orElse(null);
    Treaty treaty =
        regions.size() == 1
            ? null
            : new Treaty(requireNonNullElse(motion.fence(), new Fence(0)), regions, List.of());
    Part part =
        new Part(spec, motion.declared(), treaty, List.of(), new Condition(true, 0, trouble));
    List<NetworkState.Reservation> links =
        replies.stream().flatMap(each -> each.links().stream()).toList();
    return motion.fence() == null
        ? part.describe(NetworkState.State.PLANNED, trouble, links)
        : part.describe(links);
  }

  /** Has each region promise to give up these flows. */
  NetworkState prepareRetreat(List<Flow> flows) {
    Part part = current.orElseThrow();
    Map<Flow, Optional<PortRef>> named = new LinkedHashMap<>();
    flows.forEach(flow -> named.put(new Flow(flow.from(), flow.to(), null), Optional.empty()));
    Protocol.Proposal proposal =
        new Protocol.Proposal(
            motion,
            Protocol.Stage.RETREAT,
            Bandwidth.NONE,
            part.regions(),
            Passage.pack(named),
            List.of());
    part.regions().forEach(region -> promise(region, proposal));
    return part.describe(null);
  }

  /** One region with members is enough, for the same reason, so a lost one holds nothing up. */
  void prepareDeletion() {
    List<RegionName> homes = formerHomes().toList();
    List<RegionName> heard = concerned().stream().filter(mission::isHeard).toList();
    if (!homes.isEmpty() && Collections.disjoint(homes, heard)) {
      throw new RefusedException(
          Reason.UNAVAILABLE, "no region with a member of %s answers".formatted(motion.name()));
    }
    heard.forEach(this::dismiss);
  }

  private Stream<RegionName> formerHomes() {
    return current.stream()
        .flatMap(part -> Negotiation.homes(part.spec(), gazetteer).stream())
        .filter(mission::isMember);
  }

  private void dismiss(RegionName region) {
    promise(
        region,
        new Protocol.Proposal(
            motion, Protocol.Stage.RESERVE, Bandwidth.NONE, List.of(), List.of(), List.of()));
  }

  private Protocol.Reply promise(RegionName region, Protocol.Proposal proposal) {
    asked.add(region);
    return ask(region, proposal);
  }

  private Protocol.Reply ask(RegionName region, Protocol.Proposal proposal) {
    keepMutex.run();
    try {
      return surroundings.await(mission.call(region, Protocol.PROPOSE, proposal, DEADLINE));
    } catch (NoAnswerException silence) {
      throw new RefusedException(
          Reason.UNAVAILABLE,
          "the region %s does not answer, so %s is unchanged".formatted(region, motion.name()));
    }
  }
}
