package rioja.nms.bridge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.IdSize;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.Bridging;
import rioja.fabric.region.Charter;
import rioja.fabric.region.RouteTask;
import rioja.fabric.region.Transit;
import rioja.fabric.registers.PortGate;
import rioja.fabric.routing.ChassisRoutes;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.RoutingEngine;
import rioja.fabric.routing.Topology;
import rioja.fabric.routing.Turn;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.overlay.Cover;
import rioja.nms.plan.Border;
import rioja.nms.plan.ChassisPlan;
import rioja.nms.plan.ChassisPlanner;
import rioja.nms.plan.Demand;
import rioja.nms.plan.Preference;
import rioja.nms.plan.RemoteTables;
import rioja.nms.plan.WriteOrder;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Finding;
import rioja.nms.survey.SeenPort;
import rioja.nms.survey.Template;

/**
 * A chassis's side of its region: the charter in force, the fibres that it opens, and the routes
 * that it asks for. A round admits fibres, loads, plans, writes and settles, in that order.
 */
public final class Bridges {
  private final RemoteLedger ledger;
  private final Cover cover;
  private Template template;
  private final boolean confirmed;
  private Optional<ChassisView> inherited;
  private Optional<Presumption> presumed = Optional.empty();

  /** Null until the hardware has been read. */
  private @Nullable Charter charter;

  private ChassisRoutes advice = ChassisRoutes.EMPTY;
  private boolean adviceIsFresh;
  private boolean tampered;
  private Bridging settled = Bridging.NONE;
  private List<PortRef> settledFibres = List.of();

  /**
   * Starts under no charter.
   *
   * @param current whether no later charter than a view's can have been acknowledged
   */
  public Bridges(
      Template template,
      Optional<ChassisView> inherited,
      Predicate<ChassisView> current,
      Cover cover) {
    this.cover = cover;
    this.template = template;
    this.inherited = inherited;
    confirmed = inherited.filter(current).isPresent();
    ledger = new RemoteLedger(template, cover);
    boolean anyLeft =
        inherited.stream()
            .flatMap(view -> view.bridging().routes().routes().stream())
            .anyMatch(r -> !template.abroad().destinations().keySet().containsAll(r.chassis()));
    if (anyLeft) {
      ledger.retireAllFreeIds();
    }
  }

  /** The charter in force, once it is known. */
  public Optional<Charter> charter() {
    return Optional.ofNullable(charter);
  }

  /** The predecessor's routes, until the hardware has been read. */
  public Optional<RemoteRoutes> inheritedRoutes() {
    return inherited.map(view -> view.bridging().routes());
  }

  /** How the last round that finished left the chassis. */
  public Bridging bridging() {
    return settled;
  }

  /** Puts a charter in force from the next round on. */
  public void take(RouteTask task) {
    charter = task.charter();
    presumed = Optional.empty();
    ChassisRoutes given = task.advice();
    if (given != null) {
      advice = given;
      adviceIsFresh = true;
    }
  }

  /** Starts from the hardware again, unless what was presumed of it may stand. */
  public void reconsider(Predicate<Presumption> stands) {
    if (presumed.filter(stands.negate()).isPresent()) {
      presumed = Optional.empty();
      charter = null;
      ledger.forget();
    }
  }

  public void manage(Template edited) {
    template = edited;
    ledger.manage(edited);
  }

  public void forget() {
    ledger.forget();
  }

  /** Someone else wrote: every entry is read again, and the settled routes are put back. */
  public void distrust() {
    tampered = true;
    ledger.distrust();
  }

  /**
   * Marks the fibres that may carry data. While no charter is known, those that do. One to another
   * region needs no charter, since nothing but a network's entries leads in or out by it.
   */
  public Fabric admit(Fabric fabric) {
    Map<PortRef, SeenPort> marked = new HashMap<>();
    for (PortRef port : template.abroad().fibrePorts()) {
      SeenPort seen = fabric.ports().get(port);
      if (seen != null && seen.finding() instanceof Finding.Fibre fibre) {
        boolean named =
            charter == null ? seen.gate() == PortGate.OPEN : charter.fibres().contains(port);
        Finding.Use chartered = named ? Finding.Use.CHARTERED : Finding.Use.NONE;
        Finding.Use use = template.abroad().leavesRegion(port) ? Finding.Use.GATEWAY : chartered;
        marked.put(port, seen.with(new Finding.Fibre(fibre.far(), use)));
      }
    }
    return marked.isEmpty() ? fabric : fabric.with(marked);
  }

  /** Whether the settled plan was made for this charter and these fibres. */
  public boolean settledFor(Fabric fabric) {
    return !adviceIsFresh
        && settled.charter().equals(charter)
        && settledFibres.equals(fabric.fibres());
  }

  /**
   * Reads the remote entries. The first reading decides the charter, which may admit more.
   *
   * @param overlaid the transits that the networks' entries make beside some routes
   * @param stands whether neither the links nor the networks have changed since a view
   */
  public Fabric load(
      Fabric fabric,
      Topology topology,
      RouteTables local,
      Navigator navigator,
      Function<Bridging, Set<Transit>> overlaid,
      Predicate<Presumption> stands) {
    ledger.load(fabric, navigator);
    Optional<ChassisView> last = inherited;
    inherited = Optional.empty();
    if (charter != null) {
      return fabric;
    }
    Succession succession = new Succession(template, fabric, topology, local, ledger.tables());
    Optional<ChassisView> borneOut = last.filter(succession::bearsOut);
    Optional<Bridging> before = borneOut.filter(any -> confirmed).map(ChassisView::bridging);
    if (before.isEmpty() && template.chassis().idSize() == IdSize.BITS_16 && cover.hidesRoutes()) {
      presumed = borneOut.map(Presumption::new).filter(stands);
      if (presumed.isEmpty()) {
        cover.adoptHardware();
        ledger.forget();
        ledger.load(fabric, navigator);
      }
    }
    charter =
        before
            .map(Bridging::charter)
            .orElseGet(
                () ->
                    new Succession(template, fabric, topology, local, ledger.tables())
                        .derive(overlaid));
    settled = before.orElse(settled);
    return admit(fabric);
  }

  /** Plans the whole chassis, given the local routes that the switches hold or have lost. */
  public ChassisPlan plan(RoutingEngine engine, Fabric fabric, Topology inside, RouteTables local) {
    Charter inForce = charter().orElseThrow();
    Border border = new Border(inside, fabric.fibres(), inForce.transits());
    List<Preference> preferences = new ArrayList<>();
    if (adviceIsFresh) {
      preferences.add(advice.remote()::exit);
    }
    if (!tampered) {
      preferences.add(ledger.tables().on(border));
    }
    // What a reset has wiped, and what was advised for a board or a fibre that was missing then.
    preferences.add(settled.routes()::exit);
    preferences.add(advice.remote()::exit);
    List<Demand> demands = Demands.of(inForce, template, fabric, inside);
    RouteTables kept = adviceIsFresh ? advised(local, inside) : local;
    return ChassisPlanner.plan(engine, border, demands, kept, preferences);
  }

  /** Adds the turns of the routes to chassis that have left the site, which the load withdrew. */
  public Set<Turn> withDeparted(Set<Turn> draining) {
    Set<Turn> turns = new HashSet<>(draining);
    settled
        .routes()
        .forEach(
            (in, to, out) -> {
              if (!template.abroad().destinations().containsKey(to)) {
                turns.add(new Turn(in.device(), in.number(), out));
              }
            });
    return turns;
  }

  public RemoteTables tables() {
    return ledger.tables();
  }

  public void write(Navigator navigator, Fabric fabric, WriteOrder.RemoteWrite write) {
    ledger.write(navigator, fabric.switchAt(write.entry().ingress()), write.entry(), write.exit());
  }

  public void settle(ChassisPlan plan, Fabric fabric) {
    settled = new Bridging(charter().orElseThrow(), plan.remote(), plan.cutOff());
    settledFibres = fabric.fibres();
    adviceIsFresh = false;
    tampered = false;
  }

  /** The first chassis for which an ingress port's table is not as it was left. */
  public Optional<ChassisName> audit(ReachedSwitch at, int ingress, Navigator navigator) {
    return ledger.audit(at, cover.beneath(at, navigator), ingress);
  }

  /** The installed routes, overlaid with those of the advice that work in the chassis as it is. */
  private RouteTables advised(RouteTables installed, Topology inside) {
    Map<RouteTables.Entry, Integer> exits = new HashMap<>(installed.exits());
    for (Topology.Destination to : inside.destinations()) {
      for (Topology.Node from : inside.switches()) {
        advice.local().path(inside, from.name(), to).stream()
            .findFirst()
            .ifPresent(
                exit -> exits.put(new RouteTables.Entry(from.name(), to.id()), exit.number()));
      }
    }
    return new RouteTables(exits);
  }
}
