package rioja.packaging;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.platform.BoardName;
import rioja.platform.Json;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Tls;
import rioja.site.Management;
import rioja.site.Management.Member;

/**
 * The files that make one board of an image.
 *
 * @param data the board's data directory, in which it unpacks them to {@code identity}
 */
public record Identity(Posting posting, Path data) {
  public static final Path USUAL_DATA = Path.of("/var/lib/rioja");
  public static final int API_PORT = 8443;
  public static final String BOARD_FILE = "board.json";
  private static final int HEARTBEAT_PORT = 7400;
  private static final int TRANSPORT_PORT = 7500;
  private static final int ETCD_CLIENT_PORT = 2379;
  private static final int ETCD_PEER_PORT = 2380;
  private static final String SITE_FILE = "site.yaml";

  /** Writes the certificates, each under the board's address and the further names. */
  public void certify(Authority authority, List<String> moreHosts, Duration life, Path folder) {
    List<String> hosts = Stream.concat(Stream.of(posting.host()), moreHosts.stream()).toList();
    authority.issue(Purpose.BOARD, posting.board(), hosts, life, folder);
    if (posting.runsEtcd()) {
      authority.issue(Purpose.ETCD, posting.board(), hosts, life, folder.resolve("etcd"));
    }
  }

  /**
   * Writes all else.
   *
   * @param site the text of a site file with a template
   * @param joining whether this board's etcd replaces a member of a running cluster
   */
  public void describe(ObjectNode boardFile, Optional<String> site, boolean joining, Path folder)
      throws IOException {
    if (site.isPresent() && posting.controller()) {
      Files.writeString(folder.resolve(SITE_FILE), site.get());
      settings(boardFile, "rioja.records").put("firstSite", home().resolve(SITE_FILE).toString());
    }
    Files.writeString(folder.resolve(BOARD_FILE), boardFile.toPrettyString() + "\n");
    Files.write(folder.resolve("00-rioja.network"), network());
    if (posting.runsEtcd()) {
      Files.write(folder.resolve("etcd.env"), etcdEnvironment(joining));
    }
    // The board unpacks an identity only once, so that renewed certificates stay.
    Files.writeString(
        folder.resolve("flashed"), Instant.now().getEpochSecond() + " " + UUID.randomUUID() + "\n");
  }

  /** A {@code board.json} with these features, which the caller may still change. */
  public ObjectNode boardFile(List<String> features) {
    ObjectNode file = Json.newMapper().createObjectNode().put("format", 1);
    features.forEach(file.putArray("features")::add);
    settings(file, "rioja.board")
        .put("name", posting.board().text())
        .put("data", data.toString())
        .put("credentials", home().toString());
    ArrayNode endpoints = settings(file, "rioja.store").putArray("endpoints");
    posting.etcd().forEach(member -> endpoints.add(clientUrl(member)));
    settings(file, "rioja.transport")
        .put("listen", listen(TRANSPORT_PORT))
        .put("address", posting.host() + ":" + TRANSPORT_PORT);
    if (posting.controller()) {
      settings(file, "rioja.records").put("address", api().toString());
      settings(file, "rioja.http")
          .put("listen", listen(API_PORT))
          .put("rootHashFile", home().resolve(Authority.ROOT_HASH).toString());
      ObjectNode role = settings(file, "rioja.role").put("listen", listen(HEARTBEAT_PORT));
      posting.peer().ifPresent(peer -> role.put("peer", hostOf(peer) + ":" + HEARTBEAT_PORT));
    }
    return file;
  }

  public static ObjectNode settings(ObjectNode boardFile, String pid) {
    return boardFile.withObjectProperty("settings").withObjectProperty(pid);
  }

  public URI api() {
    return URI.create(url(posting.board(), API_PORT));
  }

  /** For systemd-networkd. */
  private List<String> network() {
    Management management = posting.management();
    List<String> lines =
        new ArrayList<>(List.of("[Match]", "Name=" + management.port(), "", "[Network]"));
    if (management.addressOf(posting.board()) instanceof Management.Fixed fixed) {
      lines.add("Address=" + fixed.host() + "/" + fixed.prefix());
      management.gateway().ifPresent(gateway -> lines.add("Gateway=" + gateway));
      // An etcd on this board is reached at this address, cable or not.
      lines.add("ConfigureWithoutCarrier=yes");
    } else {
      lines.addAll(List.of("DHCP=ipv4", "", "[DHCPv4]", "Hostname=" + posting.host()));
    }
    return lines;
  }

  private List<String> etcdEnvironment(boolean joining) {
    Path own = home().resolve("etcd");
    String cluster =
        posting.etcd().stream()
            .map(member -> ((Management.OnBoard) member).board())
            .map(board -> memberName(board) + "=" + url(board, ETCD_PEER_PORT))
            .collect(Collectors.joining(","));
    List<String> lines =
        new ArrayList<>(
            List.of(
                "ETCD_NAME=" + memberName(posting.board()),
                "ETCD_DATA_DIR=" + data.resolve("etcd"),
                "ETCD_LISTEN_CLIENT_URLS=https://" + listen(ETCD_CLIENT_PORT),
                "ETCD_ADVERTISE_CLIENT_URLS=" + url(posting.board(), ETCD_CLIENT_PORT),
                "ETCD_LISTEN_PEER_URLS=https://" + listen(ETCD_PEER_PORT),
                "ETCD_INITIAL_ADVERTISE_PEER_URLS=" + url(posting.board(), ETCD_PEER_PORT),
                "ETCD_INITIAL_CLUSTER=" + cluster,
                "ETCD_INITIAL_CLUSTER_STATE=" + (joining ? "existing" : "new"),
                "ETCD_AUTO_COMPACTION_RETENTION=1h",
                // Its default keeps 100,000 entries in memory.
                "ETCD_SNAPSHOT_COUNT=10000",
                "ETCD_QUOTA_BACKEND_BYTES=" + (256 << 20),
                "ETCD_LOGGER=zap",
                "ETCD_LOG_LEVEL=warn"));
    for (String side : List.of("ETCD_", "ETCD_PEER_")) {
      lines.add(side + "CLIENT_CERT_AUTH=true");
      lines.add(side + "TRUSTED_CA_FILE=" + own.resolve(Credentials.AUTHORITIES));
      lines.add(side + "CERT_FILE=" + own.resolve(Credentials.IDENTITY));
      lines.add(side + "KEY_FILE=" + own.resolve(Credentials.IDENTITY));
    }
    return lines;
  }

  private String clientUrl(Member member) {
    return member instanceof Management.OnBoard on
        ? url(on.board(), ETCD_CLIENT_PORT)
        : ((Management.Elsewhere) member).url().toString();
  }

  /** On every interface, so that a board starts before its address is there. */
  private String listen(int port) {
    return (Tls.isLoopback(posting.host()) ? posting.host() : "0.0.0.0") + ":" + port;
  }

  private String url(BoardName board, int port) {
    return "https://" + hostOf(board) + ":" + port;
  }

  private String hostOf(BoardName board) {
    return posting.management().addressOf(board).host();
  }

  private Path home() {
    return data.resolve("identity");
  }

  private static String memberName(BoardName board) {
    return board.text().replace('/', '-');
  }
}
