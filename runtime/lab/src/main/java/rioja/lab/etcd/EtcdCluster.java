package rioja.lab.etcd;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rioja.client.Https;
import rioja.lab.host.Child;
import rioja.lab.host.Ethernet;
import rioja.lab.host.LabException;
import rioja.lab.host.Loopback;
import rioja.lab.host.Ports;
import rioja.platform.tls.Credentials;

/**
 * An etcd cluster whose members can be killed, frozen and isolated. The program is the one that the
 * environment variable {@code ETCD} names, or else {@code etcd} on the path.
 */
public final class EtcdCluster implements AutoCloseable {
  /** etcd names the sender in each of its Raft requests. */
  private static final Pattern SENDER =
      Pattern.compile("X-PeerURLs: http://[0-9.]+:([0-9]+)", Pattern.CASE_INSENSITIVE);

  private final Ethernet ethernet;
  private final String prefix;
  private final Ports ports = new Ports();
  private final Map<Integer, String> namesByPeerPort = new ConcurrentHashMap<>();
  private final List<Member> members = new ArrayList<>();
  private final Optional<Path> credentials;
  private final Https https;

  /**
   * One member, named {@code etcd0}, {@code etcd1} and so on after the cluster's prefix.
   *
   * @param service where it really listens for clients
   * @param url where clients reach it, unless it is isolated
   */
  public record Member(Child process, Ethernet.Service service, URI url) {
    public String name() {
      return process.name();
    }
  }

  private record Seat(String name, int clientPort, int peerPort, int advertisedPeerPort) {}

  /** A cluster that speaks no TLS. */
  public EtcdCluster(Path directory, int size) {
    this(directory, size, Optional.empty(), new Ethernet(), "");
  }

  /**
   * Prepares a cluster that keeps its data and logs in {@code directory}, and starts nothing.
   *
   * @param credentials with these, it serves only clients that have a certificate of the same CA
   * @param ethernet is closed with the cluster
   * @param prefix begins each member's name, to tell it from those of other clusters
   */
  public EtcdCluster(
      Path directory, int size, Optional<Path> credentials, Ethernet ethernet, String prefix) {
    this.ethernet = ethernet;
    this.prefix = prefix;
    this.credentials = credentials;
    https = credentials.map(Credentials::in).map(Https::toEtcd).orElse(Https.NONE);
    try {
      Files.createDirectories(directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<Seat> seats = IntStream.range(0, size).mapToObj(i -> seat("etcd" + i)).toList();
    String cluster =
        seats.stream()
            .map(seat -> seat.name() + "=" + Loopback.url(seat.advertisedPeerPort()))
            .collect(Collectors.joining(","));
    seats.forEach(seat -> members.add(prepare(seat, cluster, directory)));
  }

  /** A cluster that is running and has a leader. */
  public static EtcdCluster start(Path directory, int size) {
    EtcdCluster cluster = new EtcdCluster(directory, size);
    try {
      cluster.members.forEach(member -> member.process().start());
      cluster.awaitHealthy();
      return cluster;
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  /** Finds the etcd program, or says how to provide it. */
  public static Path program() {
    String name = System.getenv().getOrDefault("ETCD", "etcd");
    String searched = name.contains("/") ? "" : System.getenv().getOrDefault("PATH", "");
    return Stream.of(searched.split(":", -1))
        .map(directory -> Path.of(directory).resolve(name).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .orElseThrow(
            () ->
                new LabException(
                    "there is no program '" + name + "'; put etcd on PATH, or name it in ETCD"));
  }

  public List<Member> members() {
    return List.copyOf(members);
  }

  public List<URI> endpoints() {
    return members.stream().map(Member::url).toList();
  }

  /** The URL of a port that leads to a member's clients' side. */
  public URI clientUrl(int port) {
    return credentials.isPresent() ? Loopback.secureUrl(port) : Loopback.url(port);
  }

  /** The network that the members are on, each as a station with its own name. */
  public Ethernet ethernet() {
    return ethernet;
  }

  /** Waits until every member has a leader and serves reads. */
  public void awaitHealthy() {
    members.forEach(member -> member.process().await(() -> healthy(member)));
  }

  /** Whether a member has a leader and serves reads, asked past any isolation. */
  public boolean healthy(Member member) {
    return Loopback.probe(clientUrl(member.service().port()).resolve("/health"), https).orElse(0)
        == 200;
  }

  @Override
  public void close() {
    members.forEach(member -> member.process().close());
    ethernet.close();
    ports.close();
  }

  private Seat seat(String name) {
    int peerPort = ports.tcp();
    int advertised = ethernet.expose(new Ethernet.Service(prefix + name, peerPort), this::sender);
    namesByPeerPort.put(advertised, prefix + name);
    return new Seat(name, ports.tcp(), peerPort, advertised);
  }

  private Optional<String> sender(String request) {
    Matcher header = SENDER.matcher(request);
    return header.find()
        ? Optional.ofNullable(namesByPeerPort.get(Integer.valueOf(header.group(1))))
        : Optional.empty();
  }

  private Member prepare(Seat seat, String cluster, Path directory) {
    var service = new Ethernet.Service(prefix + seat.name(), seat.clientPort());
    URI url = clientUrl(ethernet.expose(service));
    List<String> command =
        new ArrayList<>(
            List.of(
                program().toString(),
                "--name=" + seat.name(),
                "--data-dir=" + directory.resolve(seat.name()),
                "--listen-client-urls=" + clientUrl(seat.clientPort()),
                "--advertise-client-urls=" + url,
                "--listen-peer-urls=" + Loopback.url(seat.peerPort()),
                "--initial-advertise-peer-urls=" + Loopback.url(seat.advertisedPeerPort()),
                "--initial-cluster=" + cluster,
                "--auto-compaction-retention=1h",
                "--logger=zap",
                "--log-level=warn"));
    credentials.ifPresent(
        own ->
            command.addAll(
                List.of(
                    "--client-cert-auth",
                    "--trusted-ca-file=" + own.resolve(Credentials.AUTHORITIES),
                    "--cert-file=" + own.resolve(Credentials.IDENTITY),
                    "--key-file=" + own.resolve(Credentials.IDENTITY))));
    Child process = new Child(service.station(), command, directory.resolve(seat.name() + ".log"));
    // etcd takes settings from ETCD_* too, and refuses to start where one repeats a flag.
    process
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("ETCD_") && !name.equals("ETCD_UNSUPPORTED_ARCH"));
    return new Member(process, service, url);
  }
}
