package rioja.networks;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cluster.network.NetworkState;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.book.Edit;
import rioja.networks.book.Head;
import rioja.networks.book.Holding;
import rioja.networks.book.Part;
import rioja.networks.plan.Atlas;
import rioja.networks.plan.Brief;
import rioja.networks.plan.Isolation;
import rioja.networks.plan.Layout;
import rioja.networks.plan.Planner;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Builds the networks that stay in this region, each in one transaction. */
public final class Builder {
  private final Surroundings surroundings;
  private final Scribe scribe;
  private final Installer installer;

  Builder(Surroundings surroundings, Scribe scribe, Installer installer) {
    this.surroundings = surroundings;
    this.scribe = scribe;
    this.installer = installer;
  }

  /**
   * Refuses what no choice of paths would mend.
   *
   * @param newcomers the members that must be online
   */
  public static void requireAdmissible(
      NetworkSpec spec, List<DeviceName> newcomers, Edit edit, Atlas atlas) {
    // A member that leaves becomes an outsider, which needs new screens too.
    Optional<NetworkSpec> apart = edit.head().part().map(Part::spec).filter(NetworkSpec::isolated);
    boolean closes =
        spec.isolated() && apart.filter(old -> old.members().equals(spec.members())).isEmpty();
    Optional<String> silent =
        atlas.unmanaged().stream()
            .filter(
                each ->
                    (closes ? spec.members() : newcomers)
                        .stream()
                            .anyMatch(
                                member ->
                                    member.chassis().equals(each)
                                        || (spec.isolated() && spec.chassis().size() > 1)))
            .filter(each -> atlas.terrain(each).isPresent())
            .sorted()
            .findFirst()
            .map(each -> each + " has no manager that answers");
    if (silent.isPresent()) {
      throw new RefusedException(Reason.UNAVAILABLE, silent.get());
    }
    Optional<String> obstacle =
        newcomers.stream()
            .filter(member -> atlas.isHome(member) && atlas.station(member).isEmpty())
            .findFirst()
            .map(member -> member + " is not online")
            .or(
                () ->
                    Isolation.leak(spec, atlas)
                        .map(leak -> spec.name() + " cannot be isolated: " + leak))
            .or(() -> Isolation.conflict(spec, atlas, edit::book));
    if (obstacle.isPresent()) {
      throw new RefusedException(Reason.CONFLICT, obstacle.get());
    }
  }

  public static void requireUnpromised(NetworkName name, Head head) {
    if (head.promise() != null) {
      throw new RefusedException(
          Reason.UNAVAILABLE,
          "a change of %s is under way between the regions; try again".formatted(name));
    }
  }

  /** The narrowest tier that can make a change. */
  static NetworkState.Tier tier(Head head, Optional<NetworkSpec> next, Set<ChassisName> home) {
    Set<ChassisName> chassis = chassisOf(head, next);
    if (!home.containsAll(chassis)
        || head.part().filter(part -> part.treaty() != null).isPresent()) {
      return NetworkState.Tier.FEDERATION;
    }
    return chassis.size() == 1 ? NetworkState.Tier.CHASSIS : NetworkState.Tier.REGION;
  }

  static Set<ChassisName> chassisOf(Head head, Optional<NetworkSpec> next) {
    return Stream.concat(head.part().map(Part::spec).stream(), next.stream())
        .flatMap(spec -> spec.chassis().stream())
        .collect(Collectors.toSet());
  }

  NetworkState carryOut(Order order, Supplier<Office> office) {
    Scribe.Entry<NetworkState> entry =
        scribe.write(order.name(), office, (edit, held) -> draft(order, edit, held.atlas()));
    if (!order.dryRun()) {
      surroundings.record(order.event(), order.name(), Reports.summary(entry.result().spec()));
      installer.confirm(order.name(), entry.serials(), entry.atlas());
    }
    return entry.result();
  }

  private static NetworkState draft(Order order, Edit edit, Atlas atlas) {
    requireUnpromised(order.name(), edit.head());
    Optional<NetworkSpec> next = order.outcome(edit.head(), atlas.gazetteer());
    if (tier(edit.head(), next, atlas.home()) == NetworkState.Tier.FEDERATION) {
      throw new RefusedException(
          Reason.NOT_PRIMARY, order.name() + " has just grown beyond this builder");
    }
    if (next.isEmpty()) {
      Part part = edit.head().part().orElseThrow();
      NetworkState last = part.describe(Reports.links(part, edit::book));
      if (!order.dryRun()) {
        edit.setLive(null);
      }
      return last;
    }
    NetworkSpec spec = next.get();
    requireAdmissible(spec, edit.head().newcomers(spec), edit, atlas);
    Planner planner = new Planner(atlas, edit::book, Brief.of(spec));
    Layout layout = planner.best();
    Optional<RefusedException> refusal = planner.refusal(layout);
    if (refusal.isPresent() && !edit.head().asksNoMore(spec)) {
      throw refusal.get();
    }
    Holding holding = layout.hold(spec, order.bySite(), null, planner.condition(layout));
    if (order.dryRun()) {
      return holding
          .part()
          .describe(
              NetworkState.State.PLANNED, holding.part().condition().trouble(), holding.links());
    }
    edit.setLive(holding);
    return holding.part().describe(holding.links());
  }
}
