package rioja.lab.hub;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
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
import rioja.platform.Json;

/**
 * Cables a chassis's controllers to each other, to etcd and to the twin, and writes their files.
 */
record BoardFactory(
    LabFiles files,
    Release release,
    List<BoardSetting> overrides,
    EtcdCluster etcd,
    Ports ports,
    int twinPort) {
  private static final String CALLER_HEADER = "rioja-caller";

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

  private Station controller(DeviceName name, int heartbeatPort, OptionalInt peerPort)
      throws IOException {
    Path directory = Files.createDirectories(files.board(name));
    int httpPort = ports.tcp();
    URI api = Loopback.url(etcd.ethernet().expose(new Ethernet.Service(name.text(), httpPort)));

    ObjectNode file = Json.newMapper().createObjectNode().put("format", 1);
    file.putArray("features").add("nms").add("cnms").add("twin");
    ObjectNode settings = file.putObject("settings");
    settings
        .putObject("rioja.board")
        .put("name", name.text())
        .put("data", directory.resolve("data").toString());
    ArrayNode endpoints = settings.putObject("rioja.store").putArray("endpoints");
    for (EtcdCluster.Member member : etcd.members()) {
      endpoints.add(
          Loopback.url(etcd.ethernet().connect(name.text(), member.service())).toString());
    }
    settings.putObject("rioja.records").put("address", api.toString());
    settings
        .putObject("rioja.mport.twin")
        .put("address", Loopback.hostAndPort(twinPort))
        .put("endpoint", name.text());
    ObjectNode role =
        settings.putObject("rioja.role").put("listen", Loopback.hostAndPort(heartbeatPort));
    peerPort.ifPresent(port -> role.put("peer", Loopback.hostAndPort(port)));
    settings.set("rioja.transport", transport(name));
    settings.putObject("rioja.http").put("tokenFile", files.tokenFile().toString());
    settings.putObject("org.apache.felix.http").put("org.osgi.service.http.port", httpPort);
    overrides.forEach(
        each -> settings.withObjectProperty(each.pid()).put(each.key(), each.value()));

    Path boardFile = Files.writeString(files.boardFile(name), file.toPrettyString());
    List<String> command = List.of(release.board().toString(), boardFile.toString());
    return new Station(
        new Child(name.text(), command, directory.resolve("board.log")),
        api,
        // Jetty answers 404 until the API is there to ask for the token.
        () -> Loopback.probe(httpPort, "/api/v1/status").orElse(0) == 401);
  }

  private ObjectNode transport(DeviceName name) {
    int port = ports.tcp();
    int relay =
        etcd.ethernet().expose(new Ethernet.Service(name.text(), port), BoardFactory::caller);
    return JsonNodeFactory.instance
        .objectNode()
        .put("listen", Loopback.hostAndPort(port))
        .put("address", Loopback.hostAndPort(relay))
        .put("tokenFile", files.tokenFile().toString());
  }

  /** The first call on a connection names its board in a header: a length byte, then the text. */
  private static Optional<String> caller(String sent) {
    int header = sent.indexOf(CALLER_HEADER);
    int name = header + CALLER_HEADER.length() + 1;
    return header < 0 || name > sent.length()
        ? Optional.empty()
        : Optional.of(sent.substring(name, Math.min(sent.length(), name + sent.charAt(name - 1))));
  }
}
