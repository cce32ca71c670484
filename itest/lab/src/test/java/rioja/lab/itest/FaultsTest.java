package rioja.lab.itest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.client.Https;
import rioja.cluster.records.ChassisStatus;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.PortView;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.Release;
import rioja.lab.etcd.EtcdKeys;
import rioja.lab.host.Child;
import rioja.lab.host.Loopback;
import rioja.lab.host.Patience;
import rioja.twin.Losses;

/** Each fault really happens, as the boards see it, and can be undone. */
@Tag("long")
@Timeout(300)
class FaultsTest {
  private static final String LINK = "c0/sw0:10";

  private static Lab lab;

  @BeforeAll
  static void up(@TempDir Path home) {
    lab = Lab.up(home, LabPlan.of(Release.locate().example("mixed")).withEtcdMembers(3));
  }

  @AfterAll
  static void down() {
    lab.close();
  }

  @BeforeEach
  void awaitAStandby() {
    await().atMost(Patience.LIMIT).until(() -> roles().standby() != null);
    settle();
  }

  @Test
  void anIsolatedBoardLosesItsApiEtcdAndEthernetHeartbeats() {
    String standby = roles().standby().text();
    String api = lab.process(standby).url();
    URI status = URI.create(api + "/api/v1/status");
    Https https = lab.context().login().https();

    lab.isolate(standby);

    assertThat(Loopback.probe(status, https)).isEmpty();
    await().atMost(Patience.LIMIT).until(() -> !listed(api));
    await().atMost(Patience.LIMIT).until(() -> alarmed("only over RapidIO"));

    lab.rejoin(standby);

    assertThat(Loopback.probe(status, https)).isPresent();
    await().atMost(Patience.LIMIT).until(() -> listed(api) && !alarmed("only over RapidIO"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"c0/ctl1", "c0"})
  void aPulledControllerIsDeadUntilItIsInserted(String place) {
    lab.pull(place);

    assertThat(lab.process("c0/ctl1").state()).isEqualTo(Child.State.DEAD);
    assertThat(lab.dump()).doesNotContain("c0/ctl1");
    assertThatThrownBy(() -> lab.start("c0/ctl1")).hasMessageContaining("is pulled");

    lab.insert(place);

    awaitAStandby();
    assertThat(lab.dump()).contains("c0/ctl1");
  }

  @Test
  void etcdComesBackWithItsData() {
    List<EtcdKeys.Entry> site = lab.keys("/rioja/site/");
    lab.kill("etcd");
    assertThatThrownBy(() -> lab.keys("")).hasMessageContaining("no member");

    lab.start("etcd");

    assertThat(lab.keys("/rioja/site/")).isNotEmpty().isEqualTo(site);
  }

  @Test
  void aSlotTakesAnotherTypeOfBoard() {
    lab.pull("c0/s2");
    lab.insert("c0/s2", "host");

    assertThat(state("c0/s2/ep0")).isEqualTo(DeviceState.ONLINE);
    assertThat(lab.dump()).doesNotContain("c0/s2/sw");
  }

  @Test
  void aLinkIsDegradedAndRetrained() {
    lab.degrade(LINK, new LinkMode(1, 2.5));
    assertThat(link().state()).isEqualTo(PortView.State.DEGRADED);
    assertThat(link().mode()).isEqualTo(new LinkMode(1, 2.5));

    lab.retrain(LINK);
    assertThat(link().state()).isEqualTo(PortView.State.UP);
  }

  @Test
  void aMutedEndpointIsUnresponsive() {
    lab.mute("c0/s3/ep0");
    await().atMost(Patience.LIMIT).until(() -> state("c0/s3/ep0") == DeviceState.UNRESPONSIVE);

    lab.unmute("c0/s3/ep0");
    await().atMost(Patience.LIMIT).until(() -> state("c0/s3/ep0") == DeviceState.ONLINE);
  }

  @Test
  void theFabricComesThroughMishandledPacketsAndSkewedAckIds() {
    List<NodeView> before = settle().nodes();
    lab.mishandlePortWrites(Losses.Fate.LATE, 10);
    lab.lose(Losses.Loss.RESPONSE, 2);
    lab.reset("c0/s0");
    lab.skewAckIds("c0/sw2:3");
    settle();
    lab.calm();

    await().atMost(Patience.LIMIT).until(() -> settle().nodes().equals(before));
  }

  private static ChassisStatus roles() {
    return lab.client().status().chassis().get(0);
  }

  private static boolean listed(String api) {
    return lab.keys("/BOX/").stream().anyMatch(entry -> entry.value().equals(api));
  }

  private static boolean alarmed(String words) {
    return lab.client().chassis().alarms().toString().contains(words);
  }

  private static ChassisView settle() {
    lab.client().settle(Patience.LIMIT);
    return lab.client().chassis().view();
  }

  private static DeviceState state(String node) {
    return settle().nodes().stream()
        .filter(each -> each.name().text().equals(node))
        .findAny()
        .orElseThrow()
        .state();
  }

  private static PortView link() {
    PortRef port = PortRef.parse(LINK);
    return settle().ports().stream()
        .filter(each -> each.port().equals(port))
        .findAny()
        .orElseThrow();
  }
}
