package rioja.simulation.network;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Nothing;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Store;
import rioja.cluster.store.StoreException;
import rioja.coordination.federation.FederationId;
import rioja.coordination.federation.FederationState;
import rioja.coordination.lock.Locks;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.Overlay;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.site.Site;
import rioja.networks.Calls;
import rioja.networks.Surroundings;
import rioja.networks.Works;
import rioja.networks.federation.Protocol;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.simulation.Controller;
import rioja.simulation.Tenant;

/** The networks' side of one life of a controller's process. It stands in for their component. */
final class Node implements Tenant, Surroundings {
  private static final long PERIOD_MILLIS = 500;
  private static final FederationId FEDERATION = new FederationId("0".repeat(32));

  private final World world;
  private final Province province;
  private final Controller controller;
  private final BoardName name;
  private final Map<String, byte[]> disk;
  private final Strands strands;
  private final Connection connection;
  private final Works works;
  private List<ChassisStatus> roles = List.of();
  private List<Alarm> alarms = List.of();
  private Optional<Guard> fence = Optional.empty();
  private boolean woken;

  Node(World world, Province province, Controller controller, Map<String, byte[]> disk) {
    this.world = world;
    this.province = province;
    this.controller = controller;
    this.disk = disk;
    name = new BoardName(controller.name().text());
    strands = new Strands(world.rig(), controller::frozen);
    connection = new Connection(world, this, province.etcd());
    works = new Works(this, this::wake);
  }

  void start() {
    world.rig().after(0, this::keep);
    repeat(works::tendRegion, false);
    repeat(works::tendFederation, false);
  }

  Controller controller() {
    return controller;
  }

  Strands strands() {
    return strands;
  }

  Works works() {
    return works;
  }

  List<Alarm> alarms() {
    return alarms;
  }

  boolean reaches(Node other) {
    return equals(other) || (!controller.isolated() && !other.controller.isolated());
  }

  /** Does what the component's handlers do. */
  Record answer(Record request) {
    if (request instanceof Calls.Serials serials) {
      return install(serials);
    }
    if (request instanceof Protocol.Proposal proposal) {
      return works.delegate().propose(proposal);
    }
    if (request instanceof Protocol.Conclusion conclusion) {
      return works.delegate().conclude(conclusion);
    }
    return request instanceof Protocol.Inquiry inquiry
        ? works.delegate().rule(inquiry)
        : works.survey((Protocol.Survey) request);
  }

  @Override
  public Optional<Overlay> overlay() {
    return works.keeper().overlay().map(world.sabotage()::spoil);
  }

  @Override
  public void die() {
    strands.die();
    connection.close();
  }

  @Override
  public BoardName board() {
    return name;
  }

  @Override
  public Store store() {
    return connection;
  }

  @Override
  public Optional<Site> site() {
    return Optional.of(world.site());
  }

  @Override
  public List<ChassisStatus> roles() {
    if (controller.reachesEtcd()) {
      roles = province.headquarters().roles();
    }
    return roles;
  }

  @Override
  public Optional<BoardName> cnms() {
    return province.seat().filter(any -> controller.reachesEtcd()).map(Node::board);
  }

  @Override
  public Optional<Guard> primaryFence() {
    if (controller.reachesEtcd()) {
      fence = province.fenceOf(controller);
    }
    return fence.filter(any -> controller.tenure().isPresent());
  }

  @Override
  public Optional<CnmsRole.Voice> voice() {
    return province.voiceOf(this);
  }

  @Override
  public Optional<ChassisView> ownView() {
    return controller.view().or(() -> world.rig().etcd().view(controller.crew().name()));
  }

  @Override
  public CompletableFuture<List<ChassisView>> views() {
    return asCnms(province::views);
  }

  @Override
  public CompletableFuture<Void> overlaid() {
    strands.requireAlive();
    return controller.overlaid();
  }

  @Override
  public Locks locks() {
    return await(asCnms(() -> world.mutex().of(strands)));
  }

  @Override
  public CompletableFuture<FederationState> federation() {
    return asCnms(() -> world.federationOf(province));
  }

  @Override
  public CompletableFuture<FederationId> federationId() {
    return asCnms(() -> FEDERATION);
  }

  @Override
  public <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardName board, Method<Q, A> method, Q request, Duration deadline) {
    world.hazards().meet(this, "before the call " + method + " to " + board);
    CompletableFuture<A> reply = world.post().call(this, board, method, request, deadline);
    world.hazards().meet(this, "after the call " + method + " to " + board);
    return reply;
  }

  @Override
  public <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardAddress board, Method<Q, A> method, Q request, Duration deadline) {
    return call(board.board(), method, request, deadline);
  }

  @Override
  public <T> T await(CompletableFuture<T> future) {
    return strands.await(future);
  }

  @Override
  public long nowMillis() {
    return world.rig().nowMillis();
  }

  @Override
  public void pause(long millis) {
    strands.pause(millis);
  }

  @Override
  public Optional<byte[]> load(String file) {
    return Optional.ofNullable(disk.get(file));
  }

  @Override
  public void save(String file, byte[] content) {
    strands.requireAlive();
    disk.put(file, content);
  }

  @Override
  public void record(String kind, NetworkName subject, String message) {
    world.note(kind, subject + " on " + name + ": " + message);
  }

  @Override
  public void setAlarms(List<Alarm> current) {
    alarms = current;
    world.note("network-alarms", name + ": " + current);
  }

  private Nothing install(Calls.Serials serials) {
    return await(
        works
            .keeper()
            .install(serials)
            .exceptionallyCompose(
                failure ->
                    CompletableFuture.failedFuture(new NoAnswerException(failure.toString()))));
  }

  private <T> CompletableFuture<T> asCnms(Supplier<T> answer) {
    return voice().isPresent()
        ? CompletableFuture.completedFuture(answer.get())
        : CompletableFuture.failedFuture(
            new RefusedException(RefusedException.Reason.NOT_PRIMARY, name + " is not the CNMS"));
  }

  private void wake() {
    if (!woken) {
      woken = true;
      world.rig().after(0, this::follow);
    }
  }

  private void keep() {
    if (!strands.dead()) {
      world.rig().after(PERIOD_MILLIS, this::keep);
      if (!strands.held()) {
        works.keeper().save();
      }
      follow();
    }
  }

  /** The keeper never waits, and so needs no strand. */
  private void follow() {
    woken = false;
    try {
      if (!strands.dead() && !strands.held()) {
        works.keeper().refresh();
      }
    } catch (StoreException away) {
      works.keeper().makeDo();
    } catch (Death death) {
      world.note("death", name + " died while it put its book back");
    }
  }

  /** A pass costs a change of threads, so a board makes none until it may have an office. */
  @SuppressWarnings("FutureReturnValueIgnored") // A pass that is refused is made again.
  private void repeat(Supplier<Boolean> pass, boolean hadOffice) {
    if (strands.dead()) {
      return;
    }
    boolean hasOffice = voice().isPresent() || (cnms().isEmpty() && primaryFence().isPresent());
    Runnable again = () -> world.rig().after(PERIOD_MILLIS, () -> repeat(pass, hasOffice));
    if (hasOffice || hadOffice) {
      strands.start(pass).whenComplete((done, failure) -> again.run());
    } else {
      again.run();
    }
  }
}
