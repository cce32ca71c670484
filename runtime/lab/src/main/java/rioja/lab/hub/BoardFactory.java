package rioja.lab.hub;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import rioja.client.Https;
import rioja.fabric.DeviceName;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.lab.BoardSetting;
import rioja.lab.Release;
import rioja.lab.etcd.EtcdCluster;
import rioja.lab.host.Child;
import rioja.lab.host.Ethernet;
import rioja.lab.host.Loopback;
import rioja.lab.host.Ports;
import rioja.packaging.Authority;
import rioja.platform.BoardName;
import rioja.platform.Json;

/**
 * Cables a region's boards to etcd, and its controllers to each other and to the twin, and writes
 * their files.
 */
record BoardFactory(
    LabFiles files,
    Release release,
    List<BoardSetting> overrides,
    String region,
    EtcdCluster etcd,
    Ports ports,
    int twinPort) {
  /** What the launcher logs once every bundle runs. */
  private static final String STARTED = "started with [";

  List<Station> controllersOf(Chassis chassis) throws IOException {
    List<DeviceName> names = chassis.controllers().stream().map(Device::name).toList();
    List<Ethernet.Service> hearts =
        names.stream().map(name -> new Ethernet.Service(name.text(), ports.udp())).toList();
    if (names.size() == 1) {
      return List.of(controller(names.get(0), hearts.get(0).port(), OptionalInt.empty()));
    }
    Ethernet.Crossing crossing = etcd.ethernet().cross(hearts.get(0), hearts.get(1));
    return List.of(
        controller(names.get(0), hearts.get(0).port(), OptionalInt.of(crossing.fromFirst())),
        controller(names.get(1), hearts.get(1).port(), OptionalInt.of(crossing.fromSecond())));
  }

  /** A board that only runs jobs. It has no API, so its log tells when it has started. */
  Station worker(BoardName name) throws IOException {
    ObjectNode file = boardFile(name, "base", "grid");
    file.withObjectProperty("settings")
        .putObject("rioja.agency")
        .put("cores", 1)
        .put("data", Files.createDirectories(files.agencyData(name)).toString());
    Child process = process(name, file, setting -> setting.concernsWorker(name.text()));
    // No heartbeat runs here, so the optimising compiler may have the processor.
    process
        .environment()
        .merge(
            "RIOJA_JAVA_OPTIONS",
            "-XX:TieredStopAtLevel=4 -Xms24m",
            (given, own) -> own + " " + given);
    return new Station(process, region, null, () -> process.hasSaid(STARTED));
  }

  private Station controller(DeviceName device, int heartbeatPort, OptionalInt peerPort)
      throws IOException {
    BoardName name = new BoardName(device.text());
    int httpPort = ports.tcp();
    URI api =
        Loopback.secureUrl(etcd.ethernet().expose(new Ethernet.Service(name.text(), httpPort)));

    ObjectNode file = boardFile(name, "twin", "nms", "cnms", "console");
    ObjectNode settings = file.withObjectProperty("settings");
    settings.putObject("rioja.records").put("address", api.toString());
    settings
        .putObject("rioja.mport.twin")
        .put("address", Loopback.hostAndPort(twinPort))
        .put("endpoint", name.text());
    ObjectNode role =
        settings.putObject("rioja.role").put("listen", Loopback.hostAndPort(heartbeatPort));
    peerPort.ifPresent(port -> role.put("peer", Loopback.hostAndPort(port)));
    settings
        .putObject("rioja.http")
        .put("listen", Loopback.hostAndPort(httpPort))
        .put("rootHashFile", files.credentials(name).resolve(Authority.ROOT_HASH).toString());

    Https https = files.login().https();
    return new Station(
        process(name, file, setting -> setting.concernsController(name.text())),
        region,
        api,
        () ->
            Loopback.probe(Loopback.secureUrl(httpPort).resolve("/api/v1/status"), https)
                .isPresent());
  }

  /** With what the feature base needs. */
  private ObjectNode boardFile(BoardName name, String... features) {
    ObjectNode file = Json.newMapper().createObjectNode().put("format", 1);
    List.of(features).forEach(file.putArray("features")::add);
    ObjectNode settings = file.putObject("settings");
    settings
        .putObject("rioja.board")
        .put("name", name.text())
        .put("data", files.data(name).toString())
        .put("credentials", files.credentials(name).toString());
    ArrayNode endpoints = settings.putObject("rioja.store").putArray("endpoints");
    for (EtcdCluster.Member member : etcd.members()) {
      endpoints.add(
          etcd.clientUrl(etcd.ethernet().connect(name.text(), member.service())).toString());
    }
    settings.set("rioja.transport", transport(name));
    return file;
  }

  /** A board's own settings prevail over those for all. */
  private Child process(BoardName name, ObjectNode file, Predicate<BoardSetting> concerned)
      throws IOException {
    ObjectNode settings = file.withObjectProperty("settings");
    overrides.stream()
        .filter(concerned)
        .sorted(Comparator.comparing(each -> each.board() != null))
        .forEach(each -> settings.withObjectProperty(each.pid()).put(each.key(), each.value()));
    Path directory = Files.createDirectories(files.board(name));
    Path boardFile = Files.writeString(files.boardFile(name), file.toPrettyString());
    List<String> command = List.of(release.board().toString(), boardFile.toString());
    return new Child(name.text(), command, directory.resolve("board.log"));
  }

  private ObjectNode transport(BoardName name) {
    int port = ports.tcp();
    String host = etcd.ethernet().assignHost(name.text());
    int relay = etcd.ethernet().expose(new Ethernet.Service(name.text(), host, port));
    return JsonNodeFactory.instance
        .objectNode()
        .put("listen", host + ":" + port)
        .put("address", Loopback.hostAndPort(relay));
  }
}
