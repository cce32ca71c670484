package rioja.simulation.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.cluster.network.NetworkChange;
import rioja.cluster.network.NetworkState;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkSpec;
import rioja.networks.Order;

class AdmissionTest extends NetworkScenario {
  private static final Pattern REFUSAL =
      Pattern.compile("the link from (\\S+) to \\S+ has .*At most (\\S+) would fit");

  @ParameterizedTest
  @ValueSource(strings = {"c0/s1", "c1/s1", "c2/s1"})
  void aRefusalNamesTheBottleneckAndABandwidthThatFits(String far) {
    bringUp(ring(16, 2, 2));
    world.twin().cut("c0/sw1:0");
    world.converge();
    create(spec("first", "c0/s0/ep0 c0/s2/ep0", "1Gbps"));

    Matcher refusal = REFUSAL.matcher(refusalOf(spec("wide", "c0/s0 " + far, "2Gbps")));

    assertThat(refusal.find()).isTrue();
    assertThat(refusal.group(1)).isIn("c0/sw0:0", "c0/s0/sw:2");
    assertThat(refusal.group(2)).isEqualTo("1.5Gbps");
    assertThat(refusalOf(spec("wide", "c0/s0 " + far, "1501Mbps"))).contains("does not fit");
    create(spec("wide", "c0/s0 " + far, refusal.group(2)));
    assertThat(active(false)).containsExactly("first", "wide");
  }

  @Test
  void dryRunsChangeNothing() {
    bringUp(ring(16, 2, 2));
    for (String far : List.of("c0/s1", "c1/s1", "c2/s1")) {
      NetworkSpec standing = spec("standing", "c0/s2 " + far, "100Mbps");
      create(standing);
      world.converge();
      List<Object> before = traces();

      NetworkState planned =
          world.outcome(client.create(spec("new", "c0/s0 " + far, "1Gbps"), true));
      world.outcome(
          client.update(
              standing, new NetworkChange(null, Bandwidth.parse("1Gbps"), null, null), true));
      world.outcome(client.delete(standing, true));
      world.converge();

      assertThat(planned.state()).isEqualTo(NetworkState.State.PLANNED);
      assertThat(planned.links()).isNotEmpty();
      assertThat(traces()).isEqualTo(before);
      delete(standing);
    }
    requireNothingLeft();
  }

  @Test
  void theLowerTiersWorkWhileTheMutexAndAnotherRegionAreAway() {
    bringUp(ring(8, 2, 2));
    world.mutex().setAvailable(false);
    world.provinces().get(1).setEtcdUp(false);
    CompletableFuture<NetworkState> across =
        client.submit(
            world.provinces().get(0),
            Order.create(spec("across", "c0/s0 c2/s0", "1Gbps"), false),
            Optional.empty());

    assertThat(create(spec("near", "c0/s0 c0/s1", "1Gbps")).tier())
        .isEqualTo(NetworkState.Tier.CHASSIS);
    assertThat(create(spec("far", "c0/s2 c1/s1", "1Gbps")).tier())
        .isEqualTo(NetworkState.Tier.REGION);

    assertThat(across).isNotDone();
    assertThatThrownBy(() -> world.outcome(across)).hasMessageContaining("mutex");
    world.provinces().get(1).setEtcdUp(true);
    world.converge();
    assertThat(active(true)).containsExactly("far", "near");
  }

  @Test
  void theSiteDeclaresChangesAndWithdrawsNetworks() {
    bringUp(ring(16, 2, 2));
    NetworkSpec near = spec("near", "c0/s0 c0/s1", "1Gbps");
    NetworkSpec across = spec("across", "c1/s0/ep0 c2/s0/ep0", "1Gbps");
    NetworkSpec greedy = spec("greedy", "c2/s1 c3/s1", "5Gbps");

    declare(near, across, greedy);
    client.expect(greedy.name(), Optional.empty());
    assertThat(active(true)).containsExactly("across", "near");
    assertThat(alarms()).containsExactly("network-refused greedy");
    assertThatThrownBy(() -> delete(near)).hasMessageContaining("the site file declares");

    declare(spec("across", "c1/s0/ep0 c0/s0/ep0", "1Gbps"), spec("greedy", "c2/s1 c3/s1", "1Gbps"));
    assertThat(active(true)).containsExactly("across", "greedy");
    assertThat(alarms()).isEmpty();

    declare(spec("across", "c2/s0/ep0 c3/s0/ep0", "1Gbps"));
    assertThat(active(true)).containsExactly("across");

    declare();
    requireNothingLeft();
  }

  @Test
  void anEmptiedEtcdLosesNoNetworkAndTakesNoneThatItsBooksWouldWriteOver() {
    bringUp(ring(16, 2, 2));
    create(spec("old", "c0/s0 c1/s0", "1Gbps"));
    NetworkSpec abroad = spec("abroad", "c2/s0 c3/s0", "1Gbps");
    Province home = world.provinces().get(0);
    world.outcome(client.submit(home, Order.create(abroad, false), Optional.of(abroad)));
    world.rig().run(1000);

    home.emptyEtcd();
    create(spec("new", "c0/s1 c0/s2", "1Gbps"));
    world.converge();

    assertThat(active(true)).containsExactly("abroad", "new", "old");
    client.accepted().forEach(this::delete);
    requireNothingLeft();
  }

  private void declare(NetworkSpec... networks) {
    client.names().forEach(name -> client.expect(name, Optional.empty()));
    Stream.of(networks).forEach(spec -> client.expect(spec.name(), Optional.of(spec)));
    world.declare(List.of(networks));
    world.converge();
  }

  private List<Object> traces() {
    return List.of(
        world.twin().stats().routeChanges(),
        world.mutex().grants(),
        world.provinces().stream().map(each -> each.etcd().revision()).toList());
  }
}
