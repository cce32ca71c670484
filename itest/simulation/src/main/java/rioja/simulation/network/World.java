package rioja.simulation.network;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import rioja.cnms.Cnms;
import rioja.coordination.federation.Costs;
import rioja.coordination.federation.FederationState;
import rioja.coordination.provider.ProviderName;
import rioja.fabric.DeviceName;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.site.Site;
import rioja.networks.Works;
import rioja.nms.report.Happening;
import rioja.platform.BoardName;
import rioja.simulation.Bug;
import rioja.simulation.Controller;
import rioja.simulation.Crew;
import rioja.simulation.Referee;
import rioja.simulation.Rig;
import rioja.twin.Training;
import rioja.twin.Twin;

/** A rig whose boards build networks, with an etcd and a CNMS in each region. */
final class World implements AutoCloseable {
  private static final long PATIENCE_MILLIS = 120_000;
  private static final int MOST_PASSES = 12;
  private static final long VIEW_LAG_MILLIS = 300;
  private static final ProviderName PROVIDER = new ProviderName("model");

  private final Rig rig;
  private final SplittableRandom random;
  private final Sabotage sabotage;
  private final MutexModel mutex;
  private final Post post = new Post(this);
  private final Hazards hazards = new Hazards();
  private final List<Province> provinces = new ArrayList<>();
  private final Map<BoardName, Node> nodes = new LinkedHashMap<>();
  private final Map<String, Training> narrowed = new HashMap<>();
  private Site site;

  World(String siteFile, SplittableRandom random, Bug bug) {
    this.random = random;
    rig = new Rig(siteFile);
    site = rig.site();
    sabotage = new Sabotage(bug);
    mutex = new MutexModel(rig);
    for (Site.Region region : site.regions()) {
      Province province = new Province(this, region);
      provinces.add(province);
      province.controllers().forEach(board -> host(province, board));
    }
  }

  Rig rig() {
    return rig;
  }

  Twin twin() {
    return rig.twin();
  }

  SplittableRandom random() {
    return random;
  }

  Sabotage sabotage() {
    return sabotage;
  }

  MutexModel mutex() {
    return mutex;
  }

  Post post() {
    return post;
  }

  Hazards hazards() {
    return hazards;
  }

  List<Province> provinces() {
    return provinces;
  }

  Province provinceOf(DeviceName device) {
    return provinces.stream()
        .filter(each -> each.chassis().contains(device.chassis()))
        .findFirst()
        .orElseThrow();
  }

  Site site() {
    return site;
  }

  /** Has the site declare these networks. */
  void declare(List<NetworkSpec> networks) {
    site =
        new Site(
            site.idSize(), site.chassis(), site.fibres(), site.regions(), site.policy(), networks);
  }

  /** A board's process, while it has one. */
  Optional<Node> node(BoardName board) {
    return Optional.ofNullable(nodes.get(board)).filter(node -> !node.strands().dead());
  }

  FederationState federationOf(Province province) {
    return new FederationState(
        province.name(),
        1,
        PROVIDER,
        PROVIDER,
        provinces.stream().map(Province::asMember).toList(),
        provinces.stream().map(Province::name).toList(),
        Costs.NONE,
        null,
        new FederationState.Messages(0, 0, 0, 0, 0, 0));
  }

  /** Retrains a link that is up at half its rate. */
  void narrow(String port) {
    Training slow = Training.of(1, 2.5);
    twin()
        .peer(port)
        .ifPresent(
            far -> {
              narrowed.put(port, slow);
              narrowed.put(far.toString(), slow);
              twin().train(port, slow);
            });
  }

  void widenAll() {
    new TreeSet<>(narrowed.keySet()).forEach(twin()::trainFully);
    narrowed.clear();
  }

  /** In bits a second. Every link of these sites has one lane, at 5 Gbaud unless it is narrowed. */
  long capacity(String port) {
    return Math.round(narrowed.getOrDefault(port, Training.of(1, 5)).gbaud() * 8e8);
  }

  void start() {
    rig.controllers().forEach(Controller::start);
    converge();
  }

  /** Does what {@code rioja wait} does in every region, until nothing changes any more. */
  void converge() {
    rig.await("one primary and its standby in each chassis", rig::rolesAgreed);
    long before = -1;
    for (int pass = 0; before != activity(); pass++) {
      Referee.require(
          pass < MOST_PASSES,
          () -> "the networks never come to rest: " + rig.journal().get(rig.journal().size() - 1));
      before = activity();
      for (Crew crew : rig.crewsAtWork()) {
        crew.settle()
            .ports()
            .forEach(port -> crew.primary().orElseThrow().manager().release(port.port()));
      }
      rig.run(VIEW_LAG_MILLIS);
      provinces.forEach(this::settle);
    }
  }

  /** Waits for something that has a deadline of its own. */
  void await(String what, BooleanSupplier condition) {
    rig.runUntil(condition, rig.nowMillis() + PATIENCE_MILLIS);
    Referee.require(condition.getAsBoolean(), () -> "waited in vain for " + what);
  }

  /** Has a board do some work, and gives its result or throws its refusal. */
  <T> T ask(Node node, Function<Works, T> work) {
    return outcome(node.strands().start(() -> work.apply(node.works())));
  }

  <T> T outcome(CompletableFuture<T> answer) {
    await("an answer", answer::isDone);
    try {
      return answer.join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    }
  }

  void note(String kind, String what) {
    rig.journal().add(new Happening(kind, rig.nowMillis() + " ms", what));
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  public void close() {
    nodes.values().forEach(node -> node.strands().unwind());
  }

  private void host(Province province, Controller board) {
    Map<String, byte[]> disk = new HashMap<>();
    board.host(
        () -> {
          Node node = new Node(this, province, board, disk);
          Optional.ofNullable(nodes.put(node.board(), node))
              .ifPresent(last -> last.strands().die());
          node.start();
          return node;
        });
  }

  private void settle(Province province) {
    Node cnms = province.cnms();
    province.headquarters().outcome(province.headquarters().ask(Cnms::settle));
    ask(
        cnms,
        works -> {
          works.settle(PATIENCE_MILLIS / 2);
          return true;
        });
  }

  private long activity() {
    return twin().stats().routeChanges()
        + provinces.stream()
            .mapToLong(each -> each.etcd().revision() + each.headquarters().tasks())
            .sum();
  }
}
