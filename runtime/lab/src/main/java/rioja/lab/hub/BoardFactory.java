package rioja.lab.hub;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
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
import rioja.platform.Json;

/**
 * Cables a chassis's controllers to each other, to etcd and to the twin, and writes their files.
 */
record BoardFactory(
    LabFiles files,
    Release release,
    List<BoardSetting> overrides,
    String region,
    EtcdCluster etcd,
    Ports ports,
    int twinPort) {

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
    URI api =
        Loopback.secureUrl(etcd.ethernet().expose(new Ethernet.Service(name.text(), httpPort)));

    ObjectNode file = Json.newMapper().createObjectNode().put("format", 1);
    file.putArray("features").add("twin").add("nms").add("cnms");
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
    settings.putObject("rioja.records").put("address", api.toString());
    settings
        .putObject("rioja.mport.twin")
        .put("address", Loopback.hostAndPort(twinPort))
        .put("endpoint", name.text());
    ObjectNode role =
        settings.putObject("rioja.role").put("listen", Loopback.hostAndPort(heartbeatPort));
    peerPort.ifPresent(port -> role.put("peer", Loopback.hostAndPort(port)));
    settings.set("rioja.transport", transport(name));
    settings
        .putObject("rioja.http")
        .put("listen", Loopback.hostAndPort(httpPort))
        .put("rootHashFile", files.credentials(name).resolve(Authority.ROOT_HASH).toString());
    overrides.forEach(
        each -> settings.withObjectProperty(each.pid()).put(each.key(), each.value()));

    Path boardFile = Files.writeString(files.boardFile(name), file.toPrettyString());
    List<String> command = List.of(release.board().toString(), boardFile.toString());
    Https https = files.login().https();
    return new Station(
        new Child(name.text(), command, directory.resolve("board.log")),
        region,
        api,
        () ->
            Loopback.probe(Loopback.secureUrl(httpPort).resolve("/api/v1/status"), https)
                .isPresent());
  }

  private ObjectNode transport(DeviceName name) {
    int port = ports.tcp();
    String host = etcd.ethernet().assignHost(name.text());
    int relay = etcd.ethernet().expose(new Ethernet.Service(name.text(), host, port));
    return JsonNodeFactory.instance
        .objectNode()
        .put("listen", host + ":" + port)
        .put("address", Loopback.hostAndPort(relay));
  }
}
