package rioja.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import rioja.client.RiojaClient;
import rioja.lab.Release;
import rioja.lab.host.Child;
import rioja.lab.host.Loopback;
import rioja.lab.host.Ports;
import rioja.platform.Json;

/**
 * Both controllers of each chassis. {@code c0/ctl0} is an ordinary board process, and the only one
 * with a CNMS and a REST API. The others share a process.
 */
final class RegionBoards implements AutoCloseable {
  /** At their usual pace, the sweeps and audits of 64 chassis would take a whole core. */
  private static final int SWEEP_MILLIS = 20_000;

  private static final int AUDIT_READS_PER_SECOND = 20;

  /** Boards that share two cores are held up for longer than those with their own. */
  private static final int HEARTBEAT_MILLIS = 1000;

  private static final int TIMEOUT_MILLIS = 30_000;

  /** The bundles whose libraries lie in nested jars, which a class path does not reach. */
  private static final List<String> EMBEDDING = List.of("rioja.grpc", "rioja.store");

  private final Release release = Release.locate();
  private final Ports ports = new Ports();
  private final int apiPort = ports.tcp();
  private final String token = UUID.randomUUID().toString();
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
    Files.writeString(home.resolve("token"), token);
    List<ObjectNode> files = new ArrayList<>();
    for (int c = 0; c < chassis; c++) {
      int first = ports.udp();
      int second = ports.udp();
      files.add(board("c" + c + "/ctl0", first, second));
      files.add(board("c" + c + "/ctl1", second, first));
    }
    count = files.size();
    List<String> board = List.of(release.board().toString(), save(0, withCnms(files.get(0))));
    cnms = new Child("c0/ctl0", board, home.resolve("cnms.log"));
    List<String> shared = sharedProcess();
    for (int i = 1; i < count; i++) {
      shared.add(save(i, files.get(i)));
    }
    others = new Child("the other boards", shared, home.resolve("boards.log"));
  }

  void start() {
    cnms.start();
    others.start();
  }

  RiojaClient client() {
    return RiojaClient.of(List.of(Loopback.url(apiPort)), token);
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
    settings.withObjectProperty("rioja.records").put("address", Loopback.url(apiPort).toString());
    settings.putObject("org.apache.felix.http").put("org.osgi.service.http.port", apiPort);
    return file;
  }

  private ObjectNode board(String name, int heartbeatPort, int peerPort) {
    String tokenFile = home.resolve("token").toString();
    ObjectNode file = Json.newMapper().createObjectNode().put("format", 1);
    file.putArray("features").add("nms").add("twin");
    ObjectNode settings = file.putObject("settings");
    settings.putObject("rioja.board").put("name", name).put("data", home.resolve(name).toString());
    settings.putObject("rioja.store").putArray("endpoints").add(etcd.toString());
    settings
        .putObject("rioja.mport.twin")
        .put("address", Loopback.hostAndPort(twinPort))
        .put("endpoint", name);
    settings
        .putObject("rioja.role")
        .put("listen", Loopback.hostAndPort(heartbeatPort))
        .put("peer", Loopback.hostAndPort(peerPort))
        .put("heartbeatMillis", HEARTBEAT_MILLIS)
        .put("timeoutMillis", TIMEOUT_MILLIS);
    settings
        .putObject("rioja.nms")
        .put("sweepMillis", SWEEP_MILLIS)
        .put("auditReadsPerSecond", AUDIT_READS_PER_SECOND);
    settings.putObject("rioja.transport").put("tokenFile", tokenFile);
    settings.putObject("rioja.http").put("tokenFile", tokenFile);
    settings.putObject("org.apache.felix.http").put("org.apache.felix.http.enable", false);
    return file;
  }

  private String save(int index, ObjectNode file) throws IOException {
    return Files.writeString(home.resolve("board" + index + ".json"), file.toString()).toString();
  }

  private List<String> sharedProcess() throws IOException {
    Path nested = Files.createDirectories(home.resolve("lib"));
    for (String bundle : EMBEDDING) {
      unpackJars(release.jar(bundle), nested);
    }
    String classPath =
        String.join(
            File.pathSeparator,
            release.jar("rioja.launcher").toString(),
            release.directory().resolve("lib/*").toString(),
            nested.resolve("*").toString(),
            System.getProperty("java.class.path"));
    return new ArrayList<>(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:+ExitOnOutOfMemoryError",
            "-Xms256m",
            "-cp",
            classPath,
            SharedProcess.class.getName(),
            release.directory().toString()));
  }

  private static void unpackJars(Path bundle, Path directory) throws IOException {
    try (ZipFile zip = new ZipFile(bundle.toFile())) {
      for (ZipEntry entry : zip.stream().filter(e -> e.getName().endsWith(".jar")).toList()) {
        Path jar = directory.resolve(Path.of(entry.getName()).getFileName());
        try (InputStream content = zip.getInputStream(entry)) {
          Files.copy(content, jar, StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
  }
}
