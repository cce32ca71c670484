package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.system.InTheLab.eventually;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.network.NetworkState;
import rioja.cluster.network.NetworkState.State;
import rioja.fabric.PortRef;
import rioja.fabric.network.NetworkSpec;
import rioja.twin.Stats;

/** Logical networks through the rioja command, on two chassis with two fibres between them. */
@Tag("long")
class NetworksTest extends Upgrading {
  private static final String BUNDLE = "rioja.networks";
  private static final String DECLARED =
      "networks:\n  clock: {members: [c0/s3, c1/s3], bandwidth: 100 Mbit/s}\n";

  @Test
  void networksLastThroughFaultsUpgradesAndARestore() throws IOException {
    up(Sites.PAIR);
    rioja.ok("network create video --members c0/s0,c1/s0 --bandwidth 6Gbps --priority 90");

    aCutFibreReroutesANetwork();
    oneThatNoLongerFitsIsDegradedAndRecovers();
    aDeclaredNetworkIsBuilt();
    membersAndOutsidersAreKeptApart();
    aNewBundleOrANewPrimaryChangesNoRoute();
    aBackupBringsANetworkBack();
  }

  private void aCutFibreReroutesANetwork() {
    PortRef fibre = firstFibre("c0/s0/ep0", "c1/s0/ep0");
    assertThat(show("video").links()).anyMatch(link -> link.from().equals(fibre));

    after("lab cut " + fibre);

    assertThat(show("video").links()).noneMatch(link -> link.from().equals(fibre));
    assertWhole("video");
    eventually(() -> assertThat(rioja.ok("events")).containsPattern("network-rerouted +video"));
    after("lab mend " + fibre);
  }

  private void oneThatNoLongerFitsIsDegradedAndRecovers() {
    rioja.ok("network create bulk --members c0/s1,c1/s1 --bandwidth 5000Mbps --priority 10");
    String more = "network create more --members c0/s2,c1/s2 --bandwidth ";
    String refusal = rioja.run(more + "4Gbps").exits(1).err();
    assertThat(refusal).containsPattern("the link from c[01]/sw[01]:6 ");
    rioja.ok(more + refusal.replaceAll("(?s).*At most (\\S+) would fit.*", "$1") + " --dry-run");
    PortRef fibre = firstFibre("c0/s1/ep0", "c1/s1/ep0");

    after("lab cut " + fibre);

    assertThat(show("bulk").state()).isEqualTo(State.DEGRADED);
    eventually(() -> assertThat(alarms()).contains("network-degraded bulk"));
    assertWhole("video");

    after("lab mend " + fibre);

    assertWhole("video", "bulk");
    eventually(() -> assertThat(alarms()).noneMatch(alarm -> alarm.startsWith("network-")));
    rioja.ok("network delete bulk");
  }

  private void aDeclaredNetworkIsBuilt() {
    rioja.ok("apply", Sites.save(home, Sites.PAIR + DECLARED));
    settle();

    assertThat(show("clock").declared()).isTrue();
    assertWhole("video", "clock");
    assertThat(rioja.run("network delete clock").exits(2).err()).contains("site file");
  }

  private void membersAndOutsidersAreKeptApart() {
    assertThat(
            rioja
                .run("network create red --members c0/s1,c1/s1 --bandwidth 1Gbps --isolated")
                .exits(1)
                .err())
        .contains("cannot be isolated", "c0/s2/ep0");
    assertThat(Judging.of(lab).delivers("c1/s1/ep0", "c0/s1/ep0")).isTrue();

    rioja.ok("network create red --members c0/s1,c0/s2 --bandwidth 1Gbps --isolated");

    assertWhole("video", "clock", "red");
    assertThat(Judging.of(lab).delivers("c1/s1/ep0", "c0/s1/ep0")).isFalse();
    assertThat(Judging.of(lab).delivers("c0/ctl0", "c0/s1/ep0")).isTrue();
  }

  private void aNewBundleOrANewPrimaryChangesNoRoute() throws IOException {
    Stats before = lab.stats();

    rioja.ok("upgrade apply --in-place --soak 0s", release("1.0.0", successor(BUNDLE)));
    settle();

    String primary = roles().primary().text();
    assertThat(log(primary)).contains(greeting(BUNDLE));
    assertNoRouteChangedSince(before);

    after("lab kill " + primary);

    assertThat(roles().primary()).isNotNull().doesNotHaveToString(primary);
    assertNoRouteChangedSince(before);
    assertWhole("video", "clock", "red");
  }

  private void aBackupBringsANetworkBack() {
    Path backup = home.resolve("backup.json");
    NetworkSpec red = show("red").spec();
    rioja.ok("backup", backup);
    rioja.ok("network delete red");
    rioja.run("network show red").exits(2);
    assertThat(Judging.of(lab).delivers("c1/s1/ep0", "c0/s1/ep0")).isTrue();

    rioja.ok("restore", backup);
    settle();

    assertThat(show("red").spec()).isEqualTo(red);
    assertWhole("video", "clock", "red");
  }

  private void assertWhole(String... names) {
    List<NetworkState> networks = Stream.of(names).map(this::show).toList();
    assertThat(networks).allMatch(network -> network.state() == State.ACTIVE);
    assertThat(
            Judging.of(lab)
                .faults(networks.stream().map(NetworkState::spec).map(Judging::active).toList()))
        .isEmpty();
  }

  private NetworkState show(String name) {
    return rioja.json(NetworkState.class, "network show " + name);
  }
}
