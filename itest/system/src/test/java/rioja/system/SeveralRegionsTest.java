package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.client.RegionStatus;
import rioja.fabric.DeviceName;
import rioja.lab.LabPlan;
import rioja.lab.ProcessStatus;
import rioja.lab.etcd.EtcdKeys;
import rioja.lab.host.Child;
import rioja.lab.host.Patience;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;

/** A lab of three regions, each of one chassis: {@code c0} in {@code r0}, and so on. */
@Tag("long")
class SeveralRegionsTest extends InARegion {
  private static final List<String> REGIONS = List.of("r0", "r1", "r2");

  @Test
  void regionsRunAndFailApart() throws IOException {
    up(LabPlan.ofRegions(3));

    assertThat(lab.regions()).isEqualTo(REGIONS);
    REGIONS.forEach(this::assertSoundAlone);
    assertThat(status().region()).isEqualTo("r0");
    for (String command : List.of("status", "lab keys", "lab kill etcd")) {
      assertThat(rioja.run(command + " --region r9").exits(2).err())
          .contains("no region is named 'r9'; the regions are [r0, r1, r2]");
    }
    aPartitionCutsOnlyCallsBetweenRegions();
    oneRegionLosesItsEtcd();
    oneRegionLosesItsCnms();
  }

  private void assertSoundAlone(String region) {
    String chassis = region.replace('r', 'c');
    RegionStatus status = rioja.json(RegionStatus.class, "status --region " + region);
    assertThat(status.region()).isEqualTo(region);
    assertThat(status.chassis()).map(each -> each.name().text()).containsExactly(chassis);
    assertThat(lab.context(region).boards()).hasSize(2);
    assertThat(rioja.ok("lab keys /BOX --region", region).lines().skip(1))
        .isNotEmpty()
        .allMatch(line -> line.startsWith("/BOX/" + chassis + "/"));
    assertThat(rioja.ok("check --region", region)).contains("judged 12 pairs");
    assertThat(rioja.ok("events --region", region)).doesNotContain("unresponsive", "cut-off");
    InTheLab.eventually(
        () -> assertThat(rioja.ok("alarms --region", region)).contains("No alarms"));
  }

  private void aPartitionCutsOnlyCallsBetweenRegions() throws IOException {
    assertThat(reaches("c0/ctl0", "c1/ctl0")).isTrue();

    rioja.ok("lab isolate r1");

    assertThat(reaches("c0/ctl0", "c1/ctl0")).isFalse();
    assertThat(reaches("c1/ctl1", "c2/ctl0")).isFalse();
    assertThat(reaches("c1/ctl0", "c1/ctl1")).isTrue();
    assertThat(reaches("c0/ctl0", "c2/ctl1")).isTrue();
    assertThat(lab.processes())
        .filteredOn(ProcessStatus::regionIsolated)
        .map(ProcessStatus::name)
        .containsExactly("r1/etcd0", "c1/ctl0", "c1/ctl1");
    rioja.ok("wait --timeout 2m --region r1");
    assertSoundAlone("r1");
    assertThat(rioja.run("lab kill r1").exits(2).err()).contains("r1 is a region");

    rioja.ok("lab rejoin r1");

    assertThat(reaches("c0/ctl0", "c1/ctl0")).isTrue();
    assertThat(reaches("c1/ctl1", "c2/ctl0")).isTrue();
  }

  private void oneRegionLosesItsEtcd() {
    rioja.ok("lab kill etcd --region r2");

    assertThat(lab.processes())
        .filteredOn(process -> process.state() == Child.State.DEAD)
        .map(ProcessStatus::name)
        .containsExactly("r2/etcd0");
    assertThat(lab.process("etcd0").name()).isEqualTo("r0/etcd0");
    rioja.run("lab keys --region r2").exits(1);
    assertSoundAlone("r0");

    rioja.ok("lab start r2/etcd");

    assertThat(lab.keys("r2", "/rioja/")).isNotEmpty();
  }

  private void oneRegionLosesItsCnms() {
    String cnms = lab.client("r1").status().cnms().text();

    lab.kill(cnms);
    lab.client("r1").settle(Patience.LIMIT);

    assertThat(lab.client("r1").status().cnms()).isNotNull().doesNotHaveToString(cnms);
    assertSoundAlone("r0");
  }

  /**
   * Whether one board, calling as its transport does, is answered at another's published address.
   */
  private boolean reaches(String from, String to) throws IOException {
    String region = lab.process(to).region();
    EtcdKeys.Entry listing = lab.keys(region, "/rioja/peers/" + to).get(0);
    String[] address = Outcome.JSON.readTree(listing.value()).get("address").asText().split(":");
    String host = address[0];
    int port = Integer.parseInt(address[1]);
    String listen =
        Outcome.JSON
            .readTree(lab.boardFile(from).toFile())
            .at("/settings/rioja.transport/listen")
            .asText();
    Credentials own = Credentials.in(lab.files().credentials(new DeviceName(from)));
    try (Socket socket = new Socket()) {
      socket.bind(new InetSocketAddress(listen.substring(0, listen.indexOf(':')), 0));
      socket.connect(new InetSocketAddress(host, port));
      socket.setSoTimeout((int) Patience.LIMIT.toMillis());
      try (SSLSocket tls =
          (SSLSocket)
              own.context(Purpose.BOARD)
                  .getSocketFactory()
                  .createSocket(socket, host, port, true)) {
        tls.startHandshake();
        return true;
      } catch (SSLException | SocketException hungUp) {
        return false;
      }
    }
  }
}
