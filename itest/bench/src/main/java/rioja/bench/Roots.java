package rioja.bench;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import rioja.coordination.federation.Federation;
import rioja.coordination.federation.FederationState;
import rioja.coordination.provider.ProviderName;
import rioja.lab.host.Patience;
import rioja.lab.hub.LabFiles;

/** The federation of all roots, managed as an operator would. */
final class Roots implements AutoCloseable {
  private final List<Root> all = new ArrayList<>();
  private final URI etcd;
  private final Federation host;

  Roots(LabFiles pki, URI etcd) {
    this.etcd = etcd;
    RootNetwork.roots().forEach(region -> all.add(new Root(region, pki, etcd)));
    host = all.get(0).federation();
  }

  List<Root> all() {
    return all;
  }

  /** Joins the roots, and has them build their ring over the network of this seed. */
  void federate(long seed) {
    for (Root root : all) {
      // A root has no card until it has found its own address in etcd.
      Patience.await(
          "a root to reach etcd",
          () -> root.federation().card().handle((card, failure) -> failure == null).join());
    }
    for (Root newcomer : all.subList(1, all.size())) {
      Root.insist(
          "a root to join",
          () -> host.card().thenCompose(newcomer.federation()::expect).thenCompose(host::admit));
    }
    Root.insist("the costs to be taken", () -> host.setCosts(RootNetwork.links(seed)));
  }

  /** Returns once every root grants locks through this provider. */
  void use(ProviderName provider) {
    Root.insist("the provider to be exchanged", () -> host.use(provider));
    Patience.await(
        "all roots to use " + provider,
        () -> {
          long epoch = epoch();
          return states().stream()
              .allMatch(
                  state ->
                      state.epoch() == epoch
                          && provider.equals(state.provider())
                          && state.ring().size() == all.size()
                          && state.hindrance() == null);
        });
  }

  long epoch() {
    return host.state().join().epoch();
  }

  /** All that the providers have sent from one root to another. */
  long messages() {
    return states().stream().mapToLong(state -> state.messages().provider()).sum();
  }

  /** The transactions that etcd has received, and the notices that it has sent to watchers. */
  long etcdMessages() {
    EtcdCounters counters = EtcdCounters.at(etcd);
    return counters.sum("grpc_server_msg_received_total", "grpc_method=\"Txn\"")
        + counters.sum("grpc_server_msg_sent_total", "grpc_method=\"Watch\"");
  }

  @Override
  public void close() {
    all.forEach(Root::close);
  }

  private List<FederationState> states() {
    List<CompletableFuture<FederationState>> asked =
        all.stream().map(root -> root.federation().state()).toList();
    return asked.stream().map(CompletableFuture::join).toList();
  }
}
