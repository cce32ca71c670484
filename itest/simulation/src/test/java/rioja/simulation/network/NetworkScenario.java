package rioja.simulation.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import rioja.cluster.network.NetworkChange;
import rioja.cluster.network.NetworkState;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.Members;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.platform.RefusedException;
import rioja.simulation.Bug;
import rioja.simulation.RegionSites;

/** A written story about networks, on dual-star chassis whose links carry 4 Gbps. */
abstract class NetworkScenario {
  World world;
  Client client;
  NetworkReferee referee;
  String pristine;

  @AfterEach
  void endThreads() {
    world.close();
  }

  /** A ring of chassis, dealt into regions of one size. */
  static String ring(int idBits, int regions, int size) {
    return RegionSites.ring(idBits, false, regions * size) + regions(regions, size);
  }

  static String regions(int count, int size) {
    return IntStream.range(0, count)
        .mapToObj(
            region ->
                "r%d: {chassis: %s}"
                    .formatted(
                        region,
                        IntStream.range(0, size).mapToObj(n -> "c" + (region * size + n)).toList()))
        .collect(Collectors.joining(", ", "regions: {", "}\n"));
  }

  void bringUp(String site) {
    world = new World(site, new SplittableRandom(0), Bug.NONE);
    client = new Client(world);
    referee = new NetworkReferee(world, client);
    world.start();
    pristine = world.twin().dump();
  }

  NetworkSpec spec(String name, String members, String bandwidth) {
    return new NetworkSpec(
        new NetworkName(name),
        Members.resolve(world.site(), List.of(members.split(" "))),
        Bandwidth.parse(bandwidth),
        NetworkSpec.DEFAULT_PRIORITY,
        false);
  }

  NetworkSpec isolated(String name, String members) {
    return new NetworkChange(null, null, null, true).applyTo(spec(name, members, "100Mbps"));
  }

  NetworkState create(NetworkSpec spec) {
    return world.outcome(client.create(spec, false));
  }

  void delete(NetworkSpec spec) {
    world.outcome(client.delete(spec, false));
  }

  String refusalOf(NetworkSpec spec) {
    return assertThrows(RefusedException.class, () -> create(spec)).getMessage();
  }

  /** The names of the active networks, once the judge has found no fault. */
  List<String> active(boolean whole) {
    return referee.requireSound(whole).stream()
        .filter(NetworkJudge.Network::active)
        .map(NetworkJudge.Network::name)
        .toList();
  }

  List<String> alarms() {
    return world.provinces().stream()
        .flatMap(each -> each.cnms().alarms().stream())
        .map(alarm -> alarm.kind() + " " + alarm.subject())
        .toList();
  }

  void requireNothingLeft() {
    world.converge();
    assertThat(referee.requireSound(true)).isEmpty();
    assertThat(world.provinces()).allSatisfy(each -> assertThat(each.records()).isEmpty());
    assertThat(world.twin().dump()).isEqualTo(pristine);
  }
}
