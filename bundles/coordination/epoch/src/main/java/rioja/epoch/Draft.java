package rioja.epoch;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Costs;
import rioja.coordination.federation.Federation;
import rioja.coordination.federation.Member;
import rioja.coordination.provider.CostLink;
import rioja.coordination.provider.ProviderName;
import rioja.coordination.provider.RingBuilder;
import rioja.epoch.Epoch.Participant;
import rioja.epoch.Message.Promise;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * Makes the next epoch from the last one and the promises. Every member that promised takes part.
 */
final class Draft {
  /** A promise, and who gave it. */
  record Pledge(Participant giver, Promise promise) {}

  private static final Logger LOG = LoggerFactory.getLogger(Draft.class);

  private final Motion base;
  private final Map<RegionName, Pledge> pledges;
  private List<Member> members;
  private ProviderName wanted;
  private Costs costs;

  Draft(Motion base, Map<RegionName, Pledge> pledges) {
    this.base = base;
    this.pledges = pledges;
    members = base.epoch().members();
    wanted = base.epoch().wantedProvider();
    costs = base.epoch().costs();
  }

  void admit(Member newcomer) {
    if (!pledges.containsKey(newcomer.region())) {
      throw new RefusedException(
          Reason.UNAVAILABLE,
          "%s did not answer on %s; join again"
              .formatted(newcomer.region(), newcomer.seats().get(0)));
    }
    if (members.size() >= Federation.MOST_MEMBERS) {
      throw new RefusedException(
          Reason.CONFLICT, "a federation has at most " + Federation.MOST_MEMBERS + " regions");
    }
    // Another newcomer may have been admitted, or a site changed, since the petition was checked.
    Clashes.requireNone(latest(newcomer), members.stream().map(this::latest).toList());
    changeMembers(Stream.concat(members.stream(), Stream.of(newcomer)).toList());
  }

  void remove(RegionName region) {
    changeMembers(members.stream().filter(member -> !member.region().equals(region)).toList());
  }

  void use(ProviderName provider) {
    for (Pledge pledge : participants()) {
      if (pledge.promise().offers().stream().noneMatch(offer -> offer.name().equals(provider))) {
        throw new RefusedException(
            Reason.NOT_FOUND,
            "%s has no provider named %s; it has %s"
                .formatted(
                    pledge.giver().region(),
                    provider,
                    pledge.promise().offers().stream().map(Message.Offer::name).sorted().toList()));
      }
    }
    if (!usable(provider)) {
      throw new RefusedException(
          Reason.CONFLICT,
          "the provider %s needs one etcd cluster, and each of these %d regions has its own"
              .formatted(provider, members.size()));
    }
    wanted = provider;
  }

  void price(List<CostLink> links) {
    costs = new Costs(costs.version() + 1, links);
  }

  Epoch finish(long number, Optional<RingBuilder> builder) {
    List<Participant> ring = ring(builder);
    return new Epoch(
        number,
        members.stream().map(this::latest).toList(),
        base.membersSettled() ? base.epoch().members() : base.epoch().electors(),
        ring,
        provider().orElse(null),
        wanted,
        costs,
        participants().stream()
            .flatMap(
                pledge ->
                    pledge.promise().held().stream()
                        .map(lock -> new Epoch.Carried(lock, pledge.giver().region())))
            .toList(),
        quarantine(ring));
  }

  /** A change that is still in doubt is decided first, and this one waits for the next epoch. */
  private void changeMembers(List<Member> next) {
    if (!Epoch.majority(next, pledges::containsKey)) {
      throw new RefusedException(
          Reason.CONFLICT,
          "that would leave %s, of which no majority answers".formatted(Epoch.names(next)));
    }
    if (base.membersSettled()) {
      members = next;
    }
  }

  private List<Pledge> participants() {
    return members.stream()
        .flatMap(member -> Stream.ofNullable(pledges.get(member.region())))
        .toList();
  }

  private Member latest(Member member) {
    Pledge pledge = pledges.get(member.region());
    if (pledge == null) {
      return member;
    }
    Member told = pledge.promise().member();
    return new Member(member.region(), told.seats(), told.chassis());
  }

  /** While a region lacks the wanted provider, as in an upgrade, any that all have stands in. */
  private Optional<ProviderName> provider() {
    Stream<ProviderName> offered =
        participants().stream()
            .flatMap(pledge -> pledge.promise().offers().stream())
            .map(Message.Offer::name)
            .sorted();
    return Stream.concat(Stream.of(wanted, ProviderName.DEFAULT), offered)
        .filter(this::usable)
        .findFirst();
  }

  private boolean usable(ProviderName provider) {
    return participants().stream()
        .allMatch(
            pledge ->
                pledge.promise().offers().stream()
                    .anyMatch(
                        offer ->
                            offer.name().equals(provider)
                                && (offer.spansClusters() || members.size() == 1)));
  }

  /** Regions that joined since the costs were given come last. */
  private List<Participant> ring(Optional<RingBuilder> builder) {
    List<RegionName> regions =
        participants().stream().map(pledge -> pledge.giver().region()).toList();
    List<RegionName> priced = regions.stream().filter(costs::names).toList();
    List<RegionName> toured =
        builder.filter(any -> !priced.isEmpty()).map(each -> tour(each, priced)).orElse(List.of());
    return Stream.concat(toured.stream(), regions.stream())
        .distinct()
        .map(region -> requireNonNull(pledges.get(region)).giver())
        .toList();
  }

  /** Any order is safe, so a builder that fails must not keep the regions from their epoch. */
  private List<RegionName> tour(RingBuilder builder, List<RegionName> priced) {
    try {
      return builder.order(priced, costs.links());
    } catch (RuntimeException | LinkageError failure) {
      LOG.warn("The ring could not be built from the costs, and goes by name", failure);
      return List.of();
    }
  }

  /** A participant that has not said what it holds may hold anything, until its lease is over. */
  private long quarantine(List<Participant> ring) {
    if (!ring.containsAll(base.epoch().ring())) {
      return Timing.QUARANTINE;
    }
    // Whoever knows that the base was decided has been counting its quarantine down.
    long unserved = base.decided() ? 0 : base.epoch().quarantineMillis();
    return pledges.values().stream()
        .mapToLong(pledge -> pledge.promise().quarantineMillis())
        .reduce(unserved, Math::max);
  }
}
