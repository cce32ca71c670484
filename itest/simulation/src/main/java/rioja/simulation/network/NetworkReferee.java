package rioja.simulation.network;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import rioja.cluster.network.LinkCapacity;
import rioja.cluster.network.NetworkState;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.CheckReport;
import rioja.cluster.region.RegionName;
import rioja.cnms.check.RegionCheck;
import rioja.fabric.DeviceName;
import rioja.fabric.network.NetworkName;
import rioja.fabric.site.RoutingPolicy;
import rioja.networks.Calls;
import rioja.networks.Works;
import rioja.simulation.Referee;

/** Holds the twin against the networks that the client was granted. */
final class NetworkReferee {
  private final World world;
  private final Client client;
  private final Referee referee;

  NetworkReferee(World world, Client client) {
    this.world = world;
    this.client = client;
    referee = new Referee(world.rig());
  }

  Referee ofChassis() {
    return referee;
  }

  NetworkJudge judge() {
    return NetworkJudge.of(world.twin().dump(), world::capacity);
  }

  /** What each region lists. */
  Map<RegionName, List<NetworkState>> listings() {
    Map<RegionName, List<NetworkState>> listings = new TreeMap<>();
    for (Province each : world.provinces()) {
      listings.put(
          each.name(), world.ask(each.cnms(), works -> works.networks(new Calls.Query(null))));
    }
    return listings;
  }

  /** The accepted networks. Only whether each is degraded is taken on the product's word. */
  List<NetworkJudge.Network> networks() {
    Map<RegionName, List<NetworkState>> listings = listings();
    List<NetworkState> all =
        listings.values().stream()
            .flatMap(List::stream)
            .filter(each -> each.state() != NetworkState.State.PENDING)
            .toList();
    Set<NetworkName> names = new TreeSet<>(client.names());
    all.forEach(each -> names.add(each.name()));
    for (NetworkName name : names) {
      client.learn(
          name,
          all.stream()
              .filter(each -> each.name().equals(name))
              .findFirst()
              .map(NetworkState::spec));
    }
    all.forEach(each -> requireWhole(each, listings));
    return client.accepted().stream()
        .map(
            spec ->
                NetworkJudge.Network.of(
                    spec,
                    all.stream()
                        .filter(each -> each.name().equals(spec.name()))
                        .allMatch(each -> each.state() == NetworkState.State.ACTIVE)))
        .toList();
  }

  /** Judges a site at rest. Ordinary routes between chassis count only if the fabric is whole. */
  List<NetworkJudge.Network> requireSound(boolean whole) {
    List<NetworkJudge.Network> networks = networks();
    NetworkJudge judge = judge();
    requireNone(judge.faults(networks));
    Set<String> connected = Set.copyOf(referee.connectedEndpoints());
    requireNone(
        judge.unjoined(
            networks,
            (from, to) ->
                connected.contains(from)
                    && connected.contains(to)
                    && isOrdinary(new DeviceName(from), new DeviceName(to), whole, networks)));
    requireReserved(
        judge.loads(networks), networks.stream().allMatch(NetworkJudge.Network::active));
    return networks;
  }

  /** On a whole fabric, a network may stay degraded only if the others have taken its room. */
  void requireRecovered(List<NetworkJudge.Network> networks) {
    NetworkJudge judge = judge();
    for (NetworkJudge.Network each : networks) {
      if (!each.active()) {
        List<NetworkJudge.Network> with = new ArrayList<>(networks);
        with.add(
            new NetworkJudge.Network(
                each.name(), each.members(), each.bitsPerSecond(), each.isolated(), true));
        requireNone(judge.disconnected(with));
        Referee.require(
            !judge.overbooked(with).isEmpty(),
            () -> each.name() + " stays degraded, though it fits");
      }
    }
  }

  /** Requires that each region's own {@code rioja check} finds a whole fabric sound. */
  void requireCleanCheck() {
    for (Province province : world.provinces()) {
      RegionCheck check = new RegionCheck(province.headquarters().orders());
      province.crews().forEach(crew -> check.add(crew.primary().orElseThrow().manager().read()));
      CheckReport report = check.report();
      Referee.require(report.passed() && report.pairs() > 0, () -> "the check found " + report);
    }
  }

  static void requireNone(List<String> faults) {
    Referee.require(faults.isEmpty(), () -> faults.get(0) + " (" + faults.size() + " in all)");
  }

  private void requireWhole(NetworkState network, Map<RegionName, List<NetworkState>> listings) {
    Stream.concat(
            network.regions().stream(),
            network.members().stream().map(each -> world.provinceOf(each).name()))
        .forEach(
            region ->
                Referee.require(
                    listings.getOrDefault(region, List.of()).stream()
                        .anyMatch(each -> each.spec().equals(network.spec())),
                    () -> "%s is half made: %s lacks it".formatted(network.name(), region)));
  }

  /** A degraded network may keep reservations, and nothing else may. */
  private void requireReserved(Map<String, Long> loads, boolean exactly) {
    world.rig().run(Connection.LONGEST_LAG_MILLIS);
    for (Province province : world.provinces()) {
      for (LinkCapacity link : world.ask(province.cnms(), Works::capacity)) {
        long load = loads.getOrDefault(link.from().toString(), 0L);
        long reserved = link.reserved().bitsPerSecond();
        Referee.require(
            exactly ? reserved == load : reserved >= load,
            () -> "the paths need %d bits a second of %s".formatted(load, link));
      }
    }
  }

  private boolean isOrdinary(
      DeviceName from, DeviceName to, boolean whole, List<NetworkJudge.Network> networks) {
    if (from.chassis().equals(to.chassis())) {
      return true;
    }
    Province province = world.provinceOf(from);
    boolean wanted =
        world.site().policy() == RoutingPolicy.ALL_PAIRS
            ? province.chassis().contains(to.chassis())
            : province.headquarters().orders().routes().contains(new WantedRoute(from, to));
    return whole && wanted && !sharesScreen(from, to, networks);
  }

  /** Between chassis, a controller's packets share their entries with those of its neighbours. */
  private boolean sharesScreen(
      DeviceName from, DeviceName to, List<NetworkJudge.Network> networks) {
    List<String> controllers = world.twin().controllers();
    return controllers.contains(from.text()) != controllers.contains(to.text())
        && networks.stream()
            .filter(NetworkJudge.Network::isolated)
            .flatMap(each -> each.members().stream())
            .map(member -> new DeviceName(member).chassis())
            .anyMatch(chassis -> chassis.equals(from.chassis()) || chassis.equals(to.chassis()));
  }
}
