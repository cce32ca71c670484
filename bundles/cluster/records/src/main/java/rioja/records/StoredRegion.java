package rioja.records;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.records.RegionRecords;
import rioja.cluster.region.CnmsDirectory;
import rioja.cluster.region.CnmsInstance;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.ChassisView;

/** Who the region's CNMS is, and the views of all its chassis for the board that asks. */
@Component(
    service = {CnmsDirectory.class, RegionRecords.class},
    immediate = true)
public final class StoredRegion implements CnmsDirectory, RegionRecords, AutoCloseable {
  private final Clerk clerk;
  private final Store store;
  private final CompletableFuture<Mirror> register = new CompletableFuture<>();
  private volatile List<CnmsInstance> instances = List.of();

  @Activate
  public StoredRegion(@Reference Clerk clerk, @Reference Store store) {
    this.clerk = clerk;
    this.store = store;
    register.complete(store.follow(CnmsInstance.RECORDS, this::readRegister));
  }

  @Deactivate
  @Override
  public void close() {
    register.join().close();
  }

  @Override
  public List<CnmsInstance> instances() {
    return instances;
  }

  @Override
  public String address() {
    return clerk.address();
  }

  @Override
  public ViewFeed follow(ChassisName chassis, Runnable listener) {
    return new Feed(Keys.view(chassis), listener);
  }

  private void readRegister() {
    try {
      List<KeyValue> stored = register.join().current().under(CnmsInstance.RECORDS);
      instances =
          Format.readAll(stored, CnmsInstance.class).stream()
              .sorted(Comparator.comparingLong(CnmsInstance::rank))
              .toList();
    } catch (StoreException away) {
      // The role rests on a lease, so without etcd nobody is known to have it.
      instances = List.of();
    }
  }

  /** Each chassis has a mirror of its own, so that a change in one costs nothing in the others. */
  private final class Feed implements ViewFeed {
    private final String prefix;
    private final Mirror mirror;
    private @Nullable Snapshot read;
    private long freshRevision;
    private Optional<ChassisView> view = Optional.empty();

    Feed(String prefix, Runnable listener) {
      this.prefix = prefix;
      this.mirror = store.follow(prefix, listener);
    }

    @Override
    public Optional<ChassisView> latest() {
      Snapshot mirrored = mirror.current();
      // The mirror either lags a fresh read or follows a restore. Only etcd can say which.
      return mirrored.revision() < freshRevision ? fresh() : take(mirrored);
    }

    @Override
    public Optional<ChassisView> fresh() {
      Snapshot stored = store.read(prefix);
      Snapshot mirrored = mirror.current();
      boolean level = mirrored.entries().equals(stored.entries());
      freshRevision = level ? 0 : stored.revision();
      return take(level ? mirrored : stored);
    }

    @Override
    public void close() {
      mirror.close();
    }

    private Optional<ChassisView> take(Snapshot stored) {
      if (read == null || !read.entries().equals(stored.entries())) {
        Optional<ChassisView> whole = new ViewRecords(prefix).read(stored);
        view = whole.isPresent() ? whole : view;
        read = stored;
      }
      return view;
    }
  }
}
