package rioja.storage;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import rioja.board.LocalBoard;
import rioja.cluster.records.Event;
import rioja.cluster.role.RoleState;
import rioja.cluster.store.Mirror;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;
import rioja.fabric.site.InvalidSiteException;
import rioja.fabric.site.SiteReader;
import rioja.platform.BoardName;
import rioja.records.Clerk;
import rioja.records.StoredChassis;
import rioja.records.StoredJournal;
import rioja.records.StoredSites;
import rioja.store.EtcdStore;
import rioja.store.StoreSettings;

/** The board, store and records components of one controller, wired as the container would. */
final class Controller implements AutoCloseable {
  /** Stands in for the site bundle: any text is one chassis with one switch, unless it is "bad". */
  static final SiteReader READER =
      (file, text) -> {
        if (text.equals("bad")) {
          throw new InvalidSiteException(List.of(new InvalidSiteException.Fault(file, 1, "bad")));
        }
        return Samples.site();
      };

  private static final AtomicInteger LAUNCHES = new AtomicInteger();

  final BoardName name;
  final Clerk clerk;
  final StoredChassis records;
  final StoredSites sites;
  final StoredJournal journal;
  private final StoreSettings settings;
  private EtcdStore store;

  Controller(String name, Path data, StoreSettings settings) {
    this.name = new BoardName(name);
    this.settings = settings;
    clerk = new Clerk(new LocalBoard(this.name, data, Optional.empty()), address());
    records = new StoredChassis(clerk, "launch " + LAUNCHES.incrementAndGet());
    sites = new StoredSites(clerk);
    journal = new StoredJournal(clerk);
    sites.bindReader(READER);
    startStore();
  }

  String address() {
    return "address of " + name;
  }

  void startStore() {
    store = new EtcdStore(name, settings);
    clerk.bindStore(store);
  }

  /** Has the store fail on the records' thread, as one whose bundle has gone. Counts the calls. */
  AtomicInteger loseStoresClasses() {
    AtomicInteger calls = new AtomicInteger();
    Store real = store;
    InvocationHandler gone =
        (proxy, method, arguments) -> {
          if (Thread.currentThread().getName().equals("rioja-records")
              && method.getDeclaringClass() == Store.class) {
            calls.incrementAndGet();
            throw new NoClassDefFoundError("rioja/store/Failure");
          }
          return method.invoke(real, arguments);
        };
    clerk.bindStore(
        (Store)
            Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, gone));
    return calls;
  }

  /** Has the watch on the view deliver nothing more, as one that is slow. */
  void stallTheViewsWatch() {
    Store real = store;
    InvocationHandler stalling =
        (proxy, method, arguments) -> {
          if (method.getName().equals("follow")
              && arguments[0] instanceof String prefix
              && prefix.startsWith("/rioja/views/")) {
            return new Stalled(real.read(prefix));
          }
          return method.invoke(real, arguments);
        };
    clerk.bindStore(
        (Store)
            Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, stalling));
  }

  private record Stalled(Snapshot current) implements Mirror {
    @Override
    public void close() {}
  }

  void stopStore() {
    clerk.unbindStore(store);
    store.close();
  }

  Controller lead(long term) {
    return publish(term, name);
  }

  Controller standBy() {
    return publish(0, null);
  }

  void flush() {
    records.flushed().orTimeout(90, TimeUnit.SECONDS).join();
  }

  List<String> alarms() {
    return journal.alarms().stream().map(alarm -> alarm.board() + " " + alarm.kind()).toList();
  }

  List<String> events(String kind) {
    return journal.events(Integer.MAX_VALUE).stream()
        .filter(event -> event.kind().equals(kind))
        .map(Event::message)
        .toList();
  }

  long revision() {
    return sites.current().map(site -> site.revision().number()).orElse(0L);
  }

  @Override
  public void close() {
    journal.close();
    sites.close();
    records.close();
    clerk.close();
    store.close();
  }

  private Controller publish(long term, BoardName primary) {
    var chassis = new DeviceName(name.text()).chassis();
    records.publish(new RoleState(chassis, name, new Term(term), primary, null));
    flush();
    return this;
  }
}
