package rioja.http;

import java.net.URI;
import java.util.Optional;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.ee11.servlet.ServletHolder;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import rioja.http.documents.Limits;
import rioja.platform.Board;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Tls;

/** Serves the API: over TLS if the board has credentials, and otherwise only on loopback. */
@Component(
    immediate = true,
    service = {},
    configurationPid = "rioja.http")
@Designate(ocd = WebServer.Settings.class)
public final class WebServer {
  /** The settings under the PID {@code rioja.http}. */
  @ObjectClassDefinition(name = "Rioja REST API")
  public @interface Settings {
    /** The {@code host:port} to bind; empty to serve nothing. */
    String listen() default "127.0.0.1:8080";

    /** Holds the SHA-256 of the root token. Without one, only users get in. */
    String rootHashFile() default "";
  }

  private static final int MOST_THREADS = 100;
  private static final int STOP_MILLIS = 2000;

  private final Optional<Server> server;

  @Activate
  public WebServer(
      @Reference Board board, @Reference Services services, @Reference Api api, Settings settings)
      throws Exception {
    server =
        Optional.of(settings.listen())
            .filter(listen -> !listen.isEmpty())
            .map(listen -> prepare(address(listen), board.credentials()));
    if (server.isPresent()) {
      ServletContextHandler context = new ServletContextHandler();
      Gate gate = new Gate(settings.rootHashFile(), services::accounts);
      context.addServlet(new ApiServlet(api, services, gate), "/api/v1/*").setAsyncSupported(true);
      ServletHolder monitor = new ServletHolder(new MonitorServlet(services, gate, api.refusals()));
      MonitorServlet.PATHS.forEach(path -> context.addServlet(monitor, path));
      context.addServlet(new Pages(services, gate, api.refusals()), "/");
      server.get().setHandler(context);
      Lobby.install(server.get(), Limits.SILENCE, Limits.IDLE_CONNECTIONS);
      server.get().start();
    }
  }

  @Deactivate
  void stop() throws Exception {
    if (server.isPresent()) {
      server.get().stop();
      server.get().destroy();
    }
  }

  private static URI address(String listen) {
    if (!listen.matches("([A-Za-z0-9.-]+|\\[[0-9a-fA-F:]+]):[0-9]{1,5}")) {
      throw new IllegalArgumentException(
          "rioja.http: '" + listen + "' is not an address such as ctl0:8443");
    }
    return URI.create("tcp://" + listen);
  }

  private static Server prepare(URI at, Optional<Credentials> credentials) {
    if (credentials.isEmpty() && !Tls.isLoopback(at.getHost())) {
      throw new IllegalArgumentException(
          "rioja.http: to listen on " + at.getAuthority() + ", set credentials in rioja.board");
    }
    QueuedThreadPool threads = new QueuedThreadPool(MOST_THREADS, 3);
    threads.setName("rioja-http");
    threads.setStopTimeout(STOP_MILLIS);
    Server server = new Server(threads);
    HttpConfiguration configuration = new HttpConfiguration();
    configuration.setSendServerVersion(false);
    HttpConnectionFactory http = new HttpConnectionFactory(configuration);
    ServerConnector connector =
        credentials
            .map(own -> new ServerConnector(server, 0, 1, tls(own), http))
            .orElseGet(() -> new ServerConnector(server, 0, 1, http));
    connector.setIdleTimeout(Limits.SILENCE.toMillis());
    connector.setHost(at.getHost());
    connector.setPort(at.getPort());
    server.addConnector(connector);
    return server;
  }

  private static SslConnectionFactory tls(Credentials own) {
    SslContextFactory.Server contexts = new SslContextFactory.Server();
    contexts.setSslContext(own.context(Purpose.CLIENT));
    contexts.setIncludeCipherSuites(Tls.CIPHERS.toArray(String[]::new));
    contexts.setRenegotiationAllowed(false);
    return new Handshakes(contexts);
  }
}
