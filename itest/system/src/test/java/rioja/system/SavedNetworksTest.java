package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import rioja.cluster.network.NetworkState;
import rioja.fabric.network.NetworkSpec;
import rioja.http.documents.SiteChange;

/** Networks that come from a site file or a backup. */
class SavedNetworksTest extends InTheLab {
  @Test
  void declaringANetworkDisturbsNothingAndWaitSeesItBuilt() {
    Path site = save(Sites.USUAL + "networks: {n: {members: [c0/s0, 0x0128], bandwidth: 1Gbps}}\n");
    SiteChange change = rioja.json(SiteChange.class, "apply", site);
    assertThat(change.impact().ids()).isEmpty();
    assertThat(change.impact().routes()).isEmpty();

    rioja.ok("wait --timeout 2m");
    assertThat(rioja.json(NetworkState.class, "network show n").state())
        .isEqualTo(NetworkState.State.ACTIVE);

    rioja.ok("apply", save(Sites.USUAL));
    rioja.ok("wait --timeout 2m");
    assertThat(specs()).isEmpty();
  }

  @Test
  void aBackupBringsADeletedNetworkBack() {
    Path backup = folder.resolve("backup.json");
    rioja.ok("network create n --members c0/s0,0x0128 --bandwidth 1.5Gbps --priority 7");
    List<NetworkSpec> before = specs();
    rioja.ok("backup", backup);
    rioja.ok("network delete n");

    rioja.ok("restore", backup);

    assertThat(specs()).hasSize(1).isEqualTo(before);
    rioja.ok("network delete n");
  }

  private List<NetworkSpec> specs() {
    return Stream.of(rioja.json(NetworkState[].class, "network list"))
        .map(NetworkState::spec)
        .toList();
  }
}
