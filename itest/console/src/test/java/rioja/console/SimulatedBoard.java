package rioja.console;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import rioja.cluster.access.Caller;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.Event;
import rioja.cluster.records.RaisedAlarm;
import rioja.cluster.records.StoreHealth;
import rioja.cluster.region.CnmsInstance;
import rioja.cluster.region.RegionRoute;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;
import rioja.fabric.nms.Leg;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.RouteTrace;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Merged;
import rioja.http.documents.Silence;
import rioja.lab.Release;
import rioja.lab.host.Loopback;
import rioja.nms.Pace;
import rioja.nms.report.Happening;
import rioja.platform.BoardName;
import rioja.platform.Json;
import rioja.role.Timing;
import rioja.simulation.Controller;
import rioja.simulation.Crew;
import rioja.simulation.Rig;
import rioja.simulation.region.Headquarters;

/**
 * Serves the console for a region too large for a lab. The real managers and the real CNMS bring it
 * up on the twin, in simulated time; this class only puts what they report under the API's paths.
 * There are no networks, jobs, rollouts or locks, and the boards' release is made up.
 */
final class SimulatedBoard implements AutoCloseable {
  private static final ObjectMapper JSON = Json.newMapper();
  private static final BoardName SELF = new BoardName("c0/ctl0");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  /** To audit 64 chassis, as settling does, would take many minutes. */
  private static final Pace UNHURRIED = new Pace(4000, 1);

  private static final long REPAIR_MILLIS = 6000;

  private final Rig rig;
  private final Headquarters headquarters;
  private final FileSystem bundle;
  private final HttpServer server;
  private final long started = System.currentTimeMillis();
  private final AtomicInteger viewsRead = new AtomicInteger();

  SimulatedBoard(String site) throws IOException {
    rig = new Rig(site);
    headquarters = new Headquarters(rig, new SplittableRandom(0));
    rig.useSettings(Timing.DEFAULT, UNHURRIED);
    rig.controllers().forEach(Controller::start);
    rig.run(2 * REPAIR_MILLIS);
    bundle = FileSystems.newFileSystem(Release.locate().jar("rioja.console"));
    server = HttpServer.create(Loopback.address(0), 0);
    server.createContext("/console/", this::serveFile);
    server.createContext("/api/v1/", this::serveDocument);
    server.start();
  }

  URI url() {
    return Loopback.url(server.getAddress().getPort()).resolve("/console/index.html");
  }

  /** Lets something befall the region, and gives it the simulated time to deal with that. */
  synchronized void after(Consumer<Rig> fault) {
    fault.accept(rig);
    rig.run(REPAIR_MILLIS);
  }

  synchronized void addRoute(String a, String b) {
    headquarters
        .<RegionRoute>outcome(headquarters.ask((cnms, reply) -> cnms.addRoute(a, b, reply)))
        .orElseThrow();
  }

  int viewsRead() {
    return viewsRead.get();
  }

  synchronized RouteTrace trace(String from, String to) {
    NodeView source = node(from);
    NodeView target = node(to);
    List<RouteTrace.Hop> hops = new ArrayList<>();
    Leg leg = new Leg(List.of(), source.attachment(), null);
    while (leg.onward() != null) {
      Crew crew = rig.crew(leg.onward().device().chassis().text());
      leg = crew.primary().orElseThrow().manager().follow(leg.onward(), target.id());
      hops.addAll(leg.hops());
    }
    return new RouteTrace(source.name(), target.name(), target.id(), hops, leg.failure());
  }

  @Override
  public void close() throws IOException {
    server.stop(0);
    bundle.close();
  }

  private void serveFile(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String type = TYPES.get(path.substring(path.lastIndexOf('.') + 1));
    send(exchange, type, Files.readAllBytes(bundle.getPath(path)));
  }

  private synchronized void serveDocument(HttpExchange exchange) throws IOException {
    URI request = exchange.getRequestURI();
    String path = request.getPath().substring("/api/v1".length());
    send(exchange, "application/json", JSON.writeValueAsBytes(document(path, request)));
  }

  private Object document(String path, URI request) {
    if (path.startsWith("/chassis/")) {
      viewsRead.incrementAndGet();
      return rig.crew(path.substring("/chassis/".length())).view().orElseThrow();
    }
    return switch (path) {
      case "/whoami" -> Caller.ROOT;
      case "/status" -> status();
      case "/site/regions" -> rig.site().regions();
      case "/chassis" -> merged(rig.crews().stream().map(SimulatedBoard::roles));
      case "/alarms" ->
          merged(rig.controllers().stream().filter(Controller::managing).flatMap(this::alarms));
      case "/events" -> merged(events(Integer.parseInt(parameter(request, "limit"))));
      case "/trace" -> trace(parameter(request, "from"), parameter(request, "to"));
      case "/agencies" -> Map.of("agencies", List.of());
      case "/locks" -> Map.of("claims", List.of(), "tokens", List.of(), "silent", List.of());
      case "/federation" ->
          Map.of(
              "region",
              status().region(),
              "epoch",
              0,
              "provider",
              "token",
              "wantedProvider",
              "token",
              "members",
              List.of(),
              "ring",
              List.of());
      case "/upgrade" ->
          Map.of("boards", rig.controllers().stream().map(SimulatedBoard::software).toList());
      default -> List.of();
    };
  }

  private BoardStatus status() {
    return new BoardStatus(
        SELF,
        rig.site().regions().get(0).name(),
        rig.revision(),
        rig.controller(0).role(),
        new StoreHealth(List.of(), true),
        rig.crews().stream().map(SimulatedBoard::roles).toList(),
        List.of(new CnmsInstance(1, SELF, "")),
        true);
  }

  private static Object software(Controller board) {
    return Map.of(
        "board",
        board.name().text(),
        "release",
        Map.of("version", "1.0.0", "digest", "0".repeat(64)),
        "features",
        List.of("base", "nms"));
  }

  private static ChassisStatus roles(Crew crew) {
    return crew.primary()
        .map(Controller::role)
        .map(role -> new ChassisStatus(crew.name(), role.primary(), role.standby(), role.term()))
        .orElse(new ChassisStatus(crew.name(), null, null, Term.NONE));
  }

  private Stream<RaisedAlarm> alarms(Controller board) {
    BoardName name = new BoardName(board.name().text());
    return board.alarms().stream()
        .map(
            alarm ->
                new RaisedAlarm(alarm.kind(), alarm.subject(), alarm.message(), name, started));
  }

  /** The rig has one journal, so an event counts for the chassis that it is about. */
  private Stream<Event> events(int limit) {
    Map<String, Deque<Event>> latest = new HashMap<>();
    rig.crews().forEach(crew -> latest.put(crew.name().text(), new ArrayDeque<>()));
    for (int i = 0; i < rig.journal().size(); i++) {
      Happening news = rig.journal().get(i);
      String chassis = news.subject().split("/")[0];
      if (latest.containsKey(chassis) && !news.kind().equals("task")) {
        BoardName board = new BoardName(chassis + "/ctl0");
        latest
            .get(chassis)
            .push(
                new Event("" + i, started + i, board, news.kind(), news.subject(), news.message()));
      }
    }
    return latest.values().stream()
        .flatMap(events -> events.stream().limit(limit))
        .sorted(Comparator.comparing(Event::time));
  }

  private <T> Merged<T> merged(Stream<T> items) {
    List<Silence> silent =
        rig.crews().stream()
            .filter(crew -> !crew.running())
            .map(crew -> new Silence(crew.name(), crew.name() + " is silent", false))
            .toList();
    return new Merged<>(items.toList(), silent);
  }

  private NodeView node(String name) {
    return rig.crew(new DeviceName(name).chassis().text()).view().orElseThrow().nodes().stream()
        .filter(node -> node.name().text().equals(name))
        .findAny()
        .orElseThrow();
  }

  private static String parameter(URI request, String name) {
    return Stream.of(request.getQuery().split("&"))
        .filter(pair -> pair.startsWith(name + "="))
        .findAny()
        .orElseThrow()
        .substring(name.length() + 1);
  }

  private static void send(HttpExchange exchange, String type, byte[] body) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
