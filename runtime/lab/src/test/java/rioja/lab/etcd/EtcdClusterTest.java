package rioja.lab.etcd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rioja.lab.host.Loopback;
import rioja.lab.host.Patience;

class EtcdClusterTest {
  @Test
  void anIsolatedMemberLosesItsPeersAndItsClientsUntilItRejoins(@TempDir Path directory) {
    try (EtcdCluster etcd = EtcdCluster.start(directory, 3)) {
      EtcdCluster.Member member = etcd.members().get(0);

      etcd.ethernet().isolate(member.name());

      assertThat(Loopback.probe(member.url().getPort(), "/version")).isEmpty();
      await().atMost(Patience.LIMIT).until(() -> etcd.healthy(etcd.members().get(1)));
      assertThat(etcd.healthy(member)).isFalse();

      etcd.ethernet().rejoin(member.name());

      etcd.awaitHealthy();
      assertThat(Loopback.probe(member.url().getPort(), "/version")).hasValue(200);
    }
  }
}
