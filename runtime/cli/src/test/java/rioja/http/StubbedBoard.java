package rioja.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import rioja.cluster.access.Accounts;
import rioja.cluster.access.AuditEntry;
import rioja.cluster.access.AuditLog;
import rioja.cluster.access.Caller;
import rioja.cluster.access.NewToken;
import rioja.cluster.access.UserName;
import rioja.cluster.access.UserRole;
import rioja.cluster.network.Networks;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.Backup;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.Revision;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.records.StoreHealth;
import rioja.cluster.region.RegionManager;
import rioja.cluster.region.RegionState;
import rioja.cluster.role.ChassisRole;
import rioja.cluster.role.RoleState;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.Impact;
import rioja.fabric.region.Bridging;
import rioja.fabric.routing.RouteTables;
import rioja.http.documents.Limits;
import rioja.platform.Board;
import rioja.platform.BoardName;
import rioja.site.SiteFiles;

/** The real API on loopback, with few threads, as the primary and CNMS of the region r0. */
public final class StubbedBoard implements AutoCloseable {
  public static final String ROOT_TOKEN = "sesame";
  public static final String VIEWER_TOKEN = "peek";
  public static final int THREADS = 12;
  public static final String SITE =
      """
      format: 1
      idSize: 16
      templates:
        box:
          switches: {sw0: CPS-1848}
          controllers: {ctl0: 0x00}
          endpoints: {ep0..3: 0x10}
          links: [[sw0:0, ctl0], [sw0:1..4, ep0..3]]
      chassis:
        c0..1: {template: box, number: 1}
      regions: {r0: {chassis: c0}, r1: {chassis: c1}}
      """;

  private static final BoardName NAME = new BoardName("c0/ctl0");
  private static final Revision REVISION = new Revision(1, "site.yaml", 0);

  private final Services services = new Services();
  private final Server server = new Server(new QueuedThreadPool(THREADS, 3));
  private final ServerConnector connector = new ServerConnector(server, 0, 1);
  private final List<String> audit = new CopyOnWriteArrayList<>();
  private final Api api;
  private volatile boolean etcd = true;

  public StubbedBoard(Path folder, Networks networks) throws Exception {
    services.networks = networks;
    stubTheSite();
    stubTheManagers();
    stubAccess();
    api = new Api(services);
    Path hash = Files.writeString(folder.resolve("hash"), NewToken.hash(ROOT_TOKEN));
    ServletContextHandler context = new ServletContextHandler();
    context
        .addServlet(
            new ApiServlet(api, services, new Gate(hash.toString(), services::accounts)),
            "/api/v1/*")
        .setAsyncSupported(true);
    connector.setHost("127.0.0.1");
    server.addConnector(connector);
    server.setHandler(context);
    Lobby.install(server, Limits.SILENCE, Limits.IDLE_CONNECTIONS);
    server.start();
  }

  public URI address() {
    return URI.create("http://127.0.0.1:" + connector.getLocalPort());
  }

  /** The requests that have ended, each with its outcome. */
  public List<String> audit() {
    return audit;
  }

  public void loseEtcd() {
    etcd = false;
  }

  public void loseCnms() {
    services.regionManager = null;
  }

  public void loseNetworks() {
    services.networks = null;
  }

  /** Breaks off every exchange, and goes on listening. */
  public void hangUp() {
    connector.getConnectedEndPoints().forEach(end -> end.close());
  }

  @Override
  public void close() throws Exception {
    server.stop();
    api.deactivate();
  }

  private void stubTheSite() {
    services.reader = new SiteFiles();
    AppliedSite site = new AppliedSite(REVISION, services.reader.read("site.yaml", SITE));
    Backup backup =
        new Backup(Backup.FORMAT, List.of(new Backup.SavedRevision(REVISION, SITE)), List.of());
    services.registry =
        stub(
            SiteRegistry.class,
            Map.of(
                "current", any -> Optional.of(site),
                "disabledPorts", any -> Set.of(),
                "backup", any -> backup,
                "apply", any -> new Revision(2, "site.yaml", 0),
                "restore", any -> REVISION));
    services.records =
        stub(
            ChassisRecords.class,
            Map.of(
                "health", any -> new StoreHealth(List.of(), etcd),
                "region", any -> List.of(),
                "flushed", any -> completedFuture(null)));
  }

  private void stubTheManagers() {
    RoleState role = new RoleState(new ChassisName("c0"), NAME, new Term(1), NAME, null);
    RegionState region =
        new RegionState(1, "any", false, true, List.of(), List.of(), List.of(), List.of());
    ChassisView view =
        new ChassisView(
            role.chassis(),
            role.term(),
            1,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            RouteTables.EMPTY,
            Bridging.NONE);
    services.board = stub(Board.class, Map.of("name", any -> NAME));
    services.role =
        stub(ChassisRole.class, Map.of("state", any -> role, "peerLacksStore", any -> false));
    services.manager =
        stub(
            ChassisManager.class,
            Map.of(
                "settle", any -> completedFuture(view),
                "impact", any -> completedFuture(new Impact(List.of(), List.of()))));
    services.regionManager =
        stub(RegionManager.class, Map.of("settle", any -> completedFuture(region)));
  }

  private void stubAccess() {
    Caller viewer = new Caller(new UserName("vera"), UserRole.VIEWER, "v");
    services.accounts =
        stub(
            Accounts.class,
            Map.of(
                "identify",
                    token -> Optional.of(viewer).filter(any -> token[0].equals(VIEWER_TOKEN)),
                "all", any -> List.of(),
                "restore", any -> null));
    services.audit =
        stub(
            AuditLog.class,
            Map.of(
                "begin",
                    given -> new AuditEntry("", 0, NAME, Caller.ROOT, "", (String) given[2], ""),
                "end", given -> audit.add(((AuditEntry) given[0]).request() + ": " + given[1])));
  }

  private static <T> T stub(Class<T> type, Map<String, Function<Object[], Object>> methods) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> methods.get(method.getName()).apply(arguments)));
  }
}
