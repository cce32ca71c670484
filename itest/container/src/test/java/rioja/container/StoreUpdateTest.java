package rioja.container;

import static org.junit.Assert.assertSame;

import java.lang.ref.WeakReference;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.BundleContext;
import org.osgi.framework.wiring.BundleWiring;
import rioja.cluster.records.Journal;
import rioja.cluster.store.Health;
import rioja.cluster.store.Store;
import rioja.lab.Release;
import rioja.lab.etcd.EtcdCluster;
import rioja.lab.host.Patience;

/** Updates the store bundle under the records, which hold watches and a lease in it. */
@RunWith(PaxExam.class)
public class StoreUpdateTest {
  private static final String STORE = "rioja.store";

  @Rule public final TemporaryFolder home = new TemporaryFolder();
  @Inject private BundleContext context;

  @Configuration
  public Option[] options() {
    return new Option[] {Provision.features("nms")};
  }

  @Test
  public void theRecordsOutlastUpdatesOfTheStoreAndItsOldClassesAreCollected() throws Exception {
    var board = new RunningBoard(context);
    try (var etcd = EtcdCluster.start(home.newFolder().toPath(), 1)) {
      String[] endpoints = etcd.endpoints().stream().map(URI::toString).toArray(String[]::new);
      board.configure("rioja.board", Map.of("name", "c0/ctl0", "data", home.newFolder().getPath()));
      board.configure(STORE, Map.of("endpoints", endpoints));
      Journal journal = board.service(Journal.class);
      List<WeakReference<ClassLoader>> retired = new ArrayList<>();

      for (int update = 0; update < 3; update++) {
        storeAnEvent(board, journal, "before update " + update);
        retired.add(
            new WeakReference<>(board.bundle(STORE).adapt(BundleWiring.class).getClassLoader()));
        board.replace(STORE, Release.locate().jar(STORE));
      }
      storeAnEvent(board, journal, "after the updates");

      assertSame(journal, board.service(Journal.class));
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
