package rioja.container;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.wiring.BundleWiring;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.Nothing;
import rioja.cluster.peer.Peers;
import rioja.cluster.records.Journal;
import rioja.cluster.store.Health;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.lab.Release;
import rioja.lab.etcd.EtcdCluster;
import rioja.lab.host.Patience;
import rioja.packaging.Authority;
import rioja.platform.BoardName;
import rioja.platform.tls.Purpose;

/** Updates the two bundles that share gRPC, under the records with their watches and lease. */
@RunWith(PaxExam.class)
public class StoreUpdateTest {
  private static final String CREDENTIALS = "target/credentials";
  private static final String STORE = "rioja.store";
  private static final String TRANSPORT = "rioja.transport";

  private record Decoy() {}

  @Rule public final TemporaryFolder home = new TemporaryFolder();
  @Inject private BundleContext context;

  @Configuration
  public Option[] options() throws IOException {
    Path pki = Files.createTempDirectory(Path.of("target"), "pki");
    Authority.in(pki)
        .init()
        .issue(
            Purpose.BOARD,
            new BoardName("c0/ctl0"),
            List.of(),
            Duration.ofDays(1),
            Path.of(CREDENTIALS));
    return new Option[] {Provision.features("nms")};
  }

  @Test
  public void othersOutlastUpdatesOfTheStoreAndTheTransportWhoseOldClassesAreCollected()
      throws Exception {
    var board = new RunningBoard(context);
    try (var etcd = EtcdCluster.start(home.newFolder().toPath(), 1)) {
      String[] endpoints = etcd.endpoints().stream().map(URI::toString).toArray(String[]::new);

      board.configure("rioja.http", Map.of("listen", ""));
      board.configure(
          "rioja.board",
          Map.of(
              "name", "c0/ctl0", "data", home.newFolder().getPath(), "credentials", CREDENTIALS));
      board.configure(STORE, Map.of("endpoints", endpoints));
      Journal journal = board.service(Journal.class);

      List<WeakReference<ClassLoader>> retired = new ArrayList<>();
      for (String bundle : List.of(STORE, TRANSPORT, STORE, TRANSPORT)) {
        storeAnEvent(board, journal, "before update " + retired.size());
        callThroughTheNetwork(board);
        Map<String, BundleWiring> others = wirings();
        retired.add(new WeakReference<>(others.remove(bundle).getClassLoader()));
        board.replace(bundle, Release.locate().jar(bundle));
        assertTrue(wirings().entrySet().containsAll(others.entrySet()));
      }
      storeAnEvent(board, journal, "after the updates");
      callThroughTheNetwork(board);

      assertSame(journal, board.service(Journal.class));
      // The JDK keeps the last record class whose equals it linked, so this must be another.
      assertEquals(new Decoy(), new Decoy());
      // A thread that was left behind would keep its loader too.
      Patience.await(
          "the old class loaders to be collected",
          () -> {
            System.gc();
            return retired.stream().allMatch(loader -> loader.refersTo(null));
          });
      board.bundle(STORE).stop();
    }
  }

  private Map<String, BundleWiring> wirings() {
    return Stream.of(context.getBundles())
        .filter(bundle -> bundle.getSymbolicName().startsWith("rioja."))
        .collect(Collectors.toMap(Bundle::getSymbolicName, each -> each.adapt(BundleWiring.class)));
  }

  /** Lists this board's address under another name, so that it dials itself and is turned away. */
  private static void callThroughTheNetwork(RunningBoard board) {
    Store store = board.service(Store.class);
    Peers peers = board.service(Peers.class);
    var method = new Method<>("probe/1", Nothing.class, Nothing.class);
    Patience.await(
        "a call to arrive",
        () -> {
          store
              .get("/rioja/peers/c0/ctl0")
              .map(own -> List.<Write>of(new Write.Put("/rioja/peers/w0", own.value())))
              .ifPresent(alias -> store.commit(new Transaction(List.of(), alias)));
          return peers
              .call(new BoardName("w0"), method, new Nothing(), Patience.LIMIT)
              .handle((answer, failure) -> failure.getMessage())
              .join()
              .contains("is not that board");
        });
  }

  private static void storeAnEvent(RunningBoard board, Journal journal, String message) {
    journal.record("note", "c0", message);
    Store store = board.service(Store.class);
    Patience.await("a connection", () -> store.health().state() == Health.State.CONNECTED);
    Patience.await(
        "the event to reach etcd",
        () ->
            store.read("/rioja/journals/").entries().values().stream()
                .anyMatch(entry -> entry.value().contains(message)));
  }
}
