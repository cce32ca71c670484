package rioja.store;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import rioja.cluster.store.Blob;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Health;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Lease;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.platform.Board;
import rioja.platform.BoardName;

/** The store, on etcd. Activation only starts a thread, which loads the client and connects. */
@Component(
    immediate = true,
    service = Store.class,
    configurationPid = "rioja.store",
    configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = EtcdStore.Config.class)
public final class EtcdStore implements Store, AutoCloseable {
  @ObjectClassDefinition(name = "Rioja store")
  @interface Config {
    @AttributeDefinition(description = "The members of the region's etcd, as https://host:port.")
    String[] endpoints();

    @AttributeDefinition(required = false, description = "The user, if etcd asks for one.")
    String user() default "";

    @AttributeDefinition(required = false, description = "A file that holds the user's password.")
    String passwordFile() default "";
  }

  private final StoreThreads threads = new StoreThreads();
  private final List<WatchedMirror> mirrors = new CopyOnWriteArrayList<>();
  private final Connection connection;
  private final Committer committer;
  private final Blobs blobs = new Blobs(this);

  @Activate
  public EtcdStore(@Reference Board board, Config config) {
    this(
        board.name(),
        new StoreSettings(
            Arrays.stream(config.endpoints()).map(StoreSettings::endpoint).toList(),
            config.user(),
            config.passwordFile(),
            board.credentials()));
  }

  public EtcdStore(BoardName board, StoreSettings settings) {
    String receipt = "/rioja/receipts/" + board;
    connection = new Connection(settings, receipt, threads);
    committer = new Committer(connection, receipt);
    threads.keep(connection::keep);
  }

  @Deactivate
  void deactivate() {
    close();
    StoreThreads.awaitLibraryThreads();
  }

  @Override
  public void close() {
    connection.close();
    threads.stop();
  }

  @Override
  public Optional<KeyValue> get(String key) {
    return connection.retrying(member -> member.get(key));
  }

  @Override
  public Snapshot read(String prefix) {
    return connection.retrying(member -> PagedReader.read(member, prefix, false));
  }

  @Override
  public List<String> keys(String prefix) {
    return List.copyOf(
        connection.retrying(member -> PagedReader.read(member, prefix, true)).entries().keySet());
  }

  @Override
  public boolean commit(Transaction transaction) {
    OptionalLong revision = committer.commit(transaction);
    revision.ifPresent(made -> mirrors.forEach(mirror -> mirror.expect(transaction, made)));
    return revision.isPresent();
  }

  @Override
  public Optional<Blob> stage(String prefix, byte[] content, List<Guard> guards) {
    return blobs.stage(prefix, content, guards);
  }

  @Override
  public Optional<byte[]> load(Blob blob) {
    return blobs.load(blob);
  }

  @Override
  public Mirror follow(String prefix, Runnable listener) {
    var mirror = new WatchedMirror(prefix, connection, threads.signal(listener), mirrors::remove);
    mirrors.add(mirror);
    connection.add(mirror);
    return mirror;
  }

  @Override
  public Lease lease(Duration ttl, Runnable listener) {
    var lease = new RenewedLease(ttl, connection, threads, threads.signal(listener));
    connection.add(lease);
    return lease;
  }

  @Override
  public Health health() {
    return connection.health();
  }
}
