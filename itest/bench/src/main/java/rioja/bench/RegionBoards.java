package rioja.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import rioja.client.Login;
import rioja.client.RiojaClient;
import rioja.lab.Release;
import rioja.lab.host.Child;
import rioja.lab.host.Jvm;
import rioja.lab.host.Loopback;
import rioja.lab.host.Ports;
import rioja.lab.hub.LabFiles;
import rioja.packaging.Authority;
import rioja.platform.Json;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Trust;

/**
 * The first controller of each chassis. {@code c0/ctl0} is an ordinary board process, and the only
 * one with a CNMS and a REST API. The others share a process.
 */
final class RegionBoards implements AutoCloseable {
  /** At their usual pace, the sweeps and audits of 64 chassis would take a whole core. */
  private static final int SWEEP_MILLIS = 20_000;

  private static final int AUDIT_READS_PER_SECOND = 20;

  /** There is no peer to hear them. */
  private static final int HEARTBEAT_MILLIS = 1000;

  private static final int TIMEOUT_MILLIS = 3000;

  private final Release release = Release.locate();
  private final Ports ports = new Ports();
  private final int apiPort = ports.tcp();
  private final LabFiles pki;
  private final Login login;
  private final Path home;
  private final URI etcd;
  private final int twinPort;
  private final int count;
  private final Child cnms;
  private final Child others;

  RegionBoards(Path home, int chassis, URI etcd, int twinPort) throws IOException {
    this.home = home;
    this.etcd = etcd;
    this.twinPort = twinPort;
    pki = new LabFiles(home);
    pki.reset(List.of());
    login = pki.login();
    List<ObjectNode> files = new ArrayList<>();
    for (int c = 0; c < chassis; c++) {
      files.add(board("c" + c + "/ctl0"));
    }
    count = files.size();
    List<String> board = List.of(release.board().toString(), save(0, withCnms(files.get(0))));
    cnms = new Child("c0/ctl0", board, home.resolve("cnms.log"));
    List<String> shared = sharedProcess();
    for (int i = 1; i < count; i++) {
      shared.add(save(i, files.get(i)));
      enrol("c" + i + "/ctl0");
    }
    others = new Child("the other boards", shared, home.resolve("boards.log"));
  }

  void start() {
    cnms.start();
    others.start();
  }

  RiojaClient client() {
    return RiojaClient.of(List.of(Loopback.secureUrl(apiPort)), login);
  }

  int count() {
    return count;
  }

  Child cnms() {
    return cnms;
  }

  List<Child> processes() {
    return List.of(cnms, others);
  }

  @Override
  public void close() {
    processes().forEach(Child::close);
    ports.close();
  }

  private ObjectNode withCnms(ObjectNode file) {
    file.withArrayProperty("features").add("cnms");
    ObjectNode settings = file.withObjectProperty("settings");
    settings
        .withObjectProperty("rioja.records")
        .put("address", Loopback.secureUrl(apiPort).toString());
    settings
        .putObject("rioja.http")
        .put("listen", Loopback.hostAndPort(apiPort))
        .put("rootHashFile", pki.authority().resolve(Authority.ROOT_HASH).toString());
    return file;
  }

  private ObjectNode board(String name) {
    Path credentials = pki.issue(Purpose.BOARD, name, home.resolve(name).resolve("credentials"));
    ObjectNode file = Json.newMapper().createObjectNode().put("format", 1);
    file.putArray("features").add("nms").add("twin");
    ObjectNode settings = file.putObject("settings");
    settings
        .putObject("rioja.board")
        .put("name", name)
        .put("data", home.resolve(name).toString())
        .put("credentials", credentials.toString());
    settings.putObject("rioja.store").putArray("endpoints").add(etcd.toString());
    settings
        .putObject("rioja.mport.twin")
        .put("address", Loopback.hostAndPort(twinPort))
        .put("endpoint", name);
    settings
        .putObject("rioja.role")
        .put("heartbeatMillis", HEARTBEAT_MILLIS)
        .put("timeoutMillis", TIMEOUT_MILLIS);
    settings
        .putObject("rioja.nms")
        .put("sweepMillis", SWEEP_MILLIS)
        .put("auditReadsPerSecond", AUDIT_READS_PER_SECOND);
    settings.putObject("rioja.http").put("listen", "");
    return file;
  }

  /** The shared process has no launcher, without which a board cannot enrol itself. */
  private void enrol(String name) throws IOException {
    Path data = home.resolve(name);
    String serial =
        Trust.serial(Credentials.in(data.resolve("credentials")).identity().certificate());
    Files.writeString(
        data.resolve("enrolments.json"),
        """
        {"format": 1, "own": ["%1$s"],
         "enrolments": [{"board": "%2$s", "certificates": ["%1$s"], "revoked": []}]}
        """
            .formatted(serial, name));
  }

  private String save(int index, ObjectNode file) throws IOException {
    return Files.writeString(home.resolve("board" + index + ".json"), file.toString()).toString();
  }

  private List<String> sharedProcess() {
    return new ArrayList<>(
        List.of(
            Jvm.java(),
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-Xms2g",
            "-cp",
            FlatClassPath.of(release),
            SharedProcess.class.getName(),
            release.directory().toString()));
  }
}
