package rioja.client;

import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rioja.client.Survey.Answer;
import rioja.cluster.linktest.LinkTestOrder;
import rioja.cluster.linktest.LinkTestReport;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.region.CnmsInstance;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.Discovery;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Merged;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.Settled;
import rioja.http.documents.Silence;
import rioja.platform.BoardName;

/**
 * One region, reached through the board of its active CNMS, or else through any other. It holds
 * nothing open, and threads may share it.
 */
public final class RiojaClient {
  private final Boards boards;
  private final Courier courier;

  private RiojaClient(Boards boards) {
    this.boards = boards;
    courier = new Courier(boards);
  }

  /** The first region of a context. */
  public static RiojaClient of(Context context) {
    return of(context, context.regions().stream().findFirst().orElse(""));
  }

  public static RiojaClient of(Context context, String region) {
    Boards boards = new Boards(context.login(), List::of);
    context.only(region).boards().forEach(address -> boards.add(address.api(), address.name()));
    return new RiojaClient(boards);
  }

  /** The region of some boards. One is enough, if it answers at first and reaches etcd. */
  public static RiojaClient of(List<URI> apis, Login login) {
    Boards boards = new Boards(login, List::of);
    apis.forEach(api -> boards.add(api, null));
    return new RiojaClient(boards);
  }

  /** The region whose boards have registered in an etcd cluster. */
  public static RiojaClient throughEtcd(List<URI> members, Https toEtcd, Login login) {
    for (URI member : members) {
      BoardClient.requireAddress(member, "https://etcd0:2379");
      if (!toEtcd.reaches(member)) {
        throw Kind.BAD_INPUT.because(
            member + " needs https, and a client's certificate: give --credentials");
      }
    }
    return new RiojaClient(new Boards(login, () -> EtcdAddresses.read(members, toEtcd)));
  }

  /** The region's chassis, in the site's order. Until there is a site, that of one board. */
  public List<ChassisName> chassisNames() {
    return boards.gateway(null).status().chassis().stream().map(ChassisStatus::name).toList();
  }

  /** The region's only chassis, or the first. */
  public ChassisClient chassis() {
    return chassis(chassisNames().get(0));
  }

  public ChassisClient chassis(ChassisName name) {
    return new ChassisClient(name, courier);
  }

  public Listings all() {
    return new Listings(boards, null);
  }

  public Listings only(ChassisName chassis) {
    return new Listings(boards, chassis);
  }

  public SiteClient site() {
    return new SiteClient(courier);
  }

  public AccessClient access() {
    return new AccessClient(courier);
  }

  public UpgradeClient upgrades() {
    return new UpgradeClient(courier);
  }

  public ReplacementClient replacement(BoardName board) {
    return new ReplacementClient(courier, board);
  }

  /**
   * Has a controller with no template find out what is in its chassis. It needs no etcd.
   *
   * @param chassis by default that of the first board that answers
   * @param bridges ports that lead to other chassis, and are not followed
   */
  public Discovery survey(@Nullable ChassisName chassis, List<PortRef> bridges) {
    Answer chosen = boards.nearest(chassis);
    if (chassis != null
        && !BoardStatus.chassisOf(chosen.status().board()).equals(Optional.of(chassis))) {
      throw Kind.UNAVAILABLE.because(
          "no controller of " + chassis + " answers; name one with --api");
    }
    String ports = bridges.stream().map(PortRef::toString).collect(Collectors.joining(","));
    return chosen
        .board()
        .call(
            Request.post("/survey").with("bridges", ports.isEmpty() ? null : ports),
            Shape.one(Discovery.class));
  }

  public CnmsClient cnms() {
    return new CnmsClient(courier);
  }

  public FederationClient federation() {
    return new FederationClient(courier);
  }

  public LockClient locks() {
    return new LockClient(courier);
  }

  public NetworkClient networks() {
    return new NetworkClient(courier);
  }

  public GridClient grid() {
    return new GridClient(courier);
  }

  /** Tests the data path between any two boards of the region. */
  public LinkTestReport linkTest(LinkTestOrder order) {
    Request request =
        Request.post("/linktest")
            .with("from", order.from())
            .with("to", order.to())
            .with("bytes", order.bytes())
            .with("transfers", order.transfers())
            .with("seed", order.seed());
    return courier.change(
        BoardStatus.chassisOf(order.from()).orElse(null), request, Shape.one(LinkTestReport.class));
  }

  /** The roles as each chassis's own boards give them. A chassis that is silent has none. */
  public RegionStatus status() {
    return courier.ask(null, this::status);
  }

  /**
   * Returns once every chassis has a live primary whose sweep and audit, begun after this call,
   * found nothing to change, the CNMS has routed between them, and the networks are built. Where no
   * CNMS can run, the last two are not awaited. On a timeout the message says what was still
   * lacking.
   */
  public List<Settled> settle(Duration timeout) {
    return new Settling(this, timeout, false).await();
  }

  /** As {@link #settle}, but leaves out each chassis of which no board answers. */
  public List<Settled> settleAnswering(Duration timeout) {
    return new Settling(this, timeout, true).await();
  }

  private RegionStatus status(Answer gateway) {
    BoardStatus board = gateway.status();
    Merged<ChassisStatus> roles =
        gateway.board().call(Request.get("/chassis"), Shape.merged(ChassisStatus.class));
    List<ChassisStatus> chassis = new ArrayList<>(roles.items());
    List<Silence> silent = new ArrayList<>();
    for (Silence silence : roles.silent()) {
      // A board that started without etcd knows no other's address, but this client may.
      Optional<ChassisStatus> own =
          board.etcd().reachable() ? Optional.empty() : ownAccount(silence.chassis());
      own.ifPresentOrElse(
          found -> chassis.replaceAll(each -> each.name().equals(found.name()) ? found : each),
          () -> silent.add(silence));
    }
    return new RegionStatus(
        board.region(),
        board.activeCnms().map(CnmsInstance::board).orElse(null),
        gateway.board().api(),
        board.etcd().endpoints(),
        board.etcd().reachable(),
        chassis,
        silent);
  }

  private Optional<ChassisStatus> ownAccount(ChassisName chassis) {
    return Optional.ofNullable(boards.nearest(chassis).status().role())
        .filter(role -> role.chassis().equals(chassis))
        .map(role -> new ChassisStatus(chassis, role.primary(), role.standby(), role.term()));
  }
}
