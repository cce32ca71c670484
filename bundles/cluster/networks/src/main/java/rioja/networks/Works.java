package rioja.networks;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.network.LinkCapacity;
import rioja.cluster.network.NetworkState;
import rioja.fabric.ChassisName;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.book.Head;
import rioja.networks.book.Shelf;
import rioja.networks.federation.Convener;
import rioja.networks.federation.Delegate;
import rioja.networks.federation.Embassy;
import rioja.networks.federation.Protocol;
import rioja.networks.federation.Registry;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * Everything that one board does for logical networks. It has no thread: each method runs on its
 * caller's, and may wait there.
 */
public final class Works implements AutoCloseable {
  /**
   * Who makes a change.
   *
   * @param chassis whose primary it is, or null for the CNMS
   */
  public record Route(NetworkState.Tier tier, @Nullable ChassisName chassis) {}

  private static final long SETTLING_MILLIS = 50;

  private final Surroundings surroundings;
  private final Shelf shelf;
  private final Offices offices;
  private final Keeper keeper;
  private final Builder builder;
  private final Declarations declarations;
  private final Steward steward;
  private final Reports reports;
  private final Delegate delegate;
  private final Convener convener;

  /** {@code changed} runs whenever etcd may have news for {@link #keeper}. */
  public Works(Surroundings surroundings, Runnable changed) {
    this.surroundings = surroundings;
    shelf = new Shelf(surroundings.store(), changed);
    offices = new Offices(surroundings);
    keeper = new Keeper(offices.ownChassis(), shelf, surroundings);
    Scribe scribe = new Scribe(shelf, surroundings);
    Installer installer = new Installer(surroundings);
    builder = new Builder(surroundings, scribe, installer);
    declarations = new Declarations(surroundings);
    steward = new Steward(surroundings, shelf, offices, installer, declarations);
    reports = new Reports(shelf, offices, declarations);
    Registry registry = new Registry(shelf, offices);
    delegate = new Delegate(surroundings, offices, scribe, installer, registry);
    convener = new Convener(surroundings, shelf, offices, registry, new Embassy(surroundings));
  }

  public Keeper keeper() {
    return keeper;
  }

  /** Tells another region how networks stand here. */
  public Calls.Listing survey(Protocol.Survey survey) {
    delegate.requireOurs(survey.federation());
    return new Calls.Listing(
        reports.networks(survey.query()).stream()
            .filter(each -> !each.regions().isEmpty())
            .toList());
  }

  /** Answers other regions' coordinators. */
  public Delegate delegate() {
    return delegate;
  }

  /** Also refuses an order that is wrong in itself. */
  public Route route(Order order) {
    Head head = shelf.edit(order.name()).head();
    Optional<NetworkSpec> next = order.outcome(head, offices.gazetteer());
    NetworkState.Tier tier = Builder.tier(head, next, offices.home());
    return new Route(
        tier,
        tier == NetworkState.Tier.CHASSIS ? Builder.chassisOf(head, next).iterator().next() : null);
  }

  /** The board that has a route's role now. */
  public Optional<BoardName> builderOf(Route route) {
    return route.chassis() == null
        ? surroundings.cnms()
        : surroundings.roles().stream()
            .filter(each -> each.name().equals(route.chassis()))
            .flatMap(each -> Stream.ofNullable(each.primary()))
            .findFirst();
  }

  /** The board that looks after this one's networks. */
  public Optional<BoardName> steward() {
    return surroundings
        .cnms()
        .or(() -> builderOf(new Route(NetworkState.Tier.CHASSIS, offices.ownChassis())));
  }

  public NetworkState carryOut(Order order, NetworkState.Tier tier) {
    return switch (tier) {
      case CHASSIS -> builder.carryOut(order, offices::chassis);
      case REGION -> builder.carryOut(order, offices::region);
      case FEDERATION -> convener.carryOut(order);
    };
  }

  /** With what other regions know of them, if this board is the CNMS. */
  public List<NetworkState> networks(Calls.Query query) {
    List<NetworkState> here = reports.networks(query);
    NetworkName name = query.name();
    if (name != null && here.isEmpty()) {
      throw Order.notFound(name);
    }
    return surroundings.voice().isPresent() ? convener.withNews(here, query) : here;
  }

  public List<LinkCapacity> capacity() {
    return reports.capacity(
        (surroundings.voice().isPresent() ? offices.region() : offices.chassis()).atlas());
  }

  /** One pass of all that needs no other region. Says whether nothing is left. */
  public boolean tendRegion() {
    if (!steward.takeOffice()) {
      return false;
    }
    pursueDeclared(false);
    boolean mended = steward.mend();
    steward.tidy();
    return mended;
  }

  /** One pass of the rest, which may wait for the mutex. Says whether nothing is in doubt. */
  public boolean tendFederation() {
    if (surroundings.voice().isEmpty() || !steward.takeOffice()) {
      return true;
    }
    boolean resolved = convener.resolve();
    convener.reroute(steward.parts());
    pursueDeclared(true);
    return resolved;
  }

  /** Returns once the passes leave nothing to do. */
  public void settle(long patienceMillis) {
    long deadline = surroundings.nowMillis() + patienceMillis;
    declarations.hasten();
    convener.hasten();
    while (!(tendRegion() && tendFederation() && steward.mend() && steward.installed())) {
      if (!steward.takeOffice()) {
        throw new RefusedException(
            Reason.NOT_PRIMARY, surroundings.board() + " does not look after the networks");
      }
      if (surroundings.nowMillis() >= deadline) {
        throw new RefusedException(
            Reason.UNAVAILABLE, "the networks have not come to rest; see `rioja alarms`");
      }
      surroundings.pause(SETTLING_MILLIS);
    }
  }

  @Override
  public void close() {
    shelf.close();
  }

  private void pursueDeclared(boolean federated) {
    for (Order order : steward.declared()) {
      Head head = shelf.edit(order.name()).head();
      Optional<NetworkSpec> next =
          offices.gazetteer().site().networks().stream()
              .filter(each -> each.name().equals(order.name()) && order.verb() != Order.Verb.DELETE)
              .findFirst();
      if (federated == (Builder.tier(head, next, offices.home()) == NetworkState.Tier.FEDERATION)) {
        declarations.pursue(
            order,
            federated ? convener::carryOut : each -> builder.carryOut(each, steward::office));
      }
    }
  }
}
