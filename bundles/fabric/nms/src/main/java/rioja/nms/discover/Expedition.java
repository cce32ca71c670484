package rioja.nms.discover;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.Identity;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.SwitchTag;
import rioja.fabric.driver.Setting;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.fabric.nms.Discovery;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.GeneralControl;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.registers.SerialPort;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.access.Way;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * One breadth-first walk with no template to guide it. It goes under the scout ID and lays entries
 * only for that and the probe ID, so it routes nobody. It opens no port and gives no ID.
 */
public final class Expedition {
  private final Badge badge;
  private final Mport mport;
  private final Navigator navigator;
  private final Camps camps;
  private final Set<PortRef> bridges;
  private final Set<PortRef> linked = new HashSet<>();
  private final Set<DeviceName> controllers = new TreeSet<>();
  private final List<Discovery.Endpoint> endpoints = new ArrayList<>();
  private final List<Discovery.Link> links = new ArrayList<>();
  private final List<Discovery.Puzzle> puzzles = new ArrayList<>();

  /**
   * Sends nothing yet.
   *
   * @param permit runs before each remote transaction, and throws to end the walk
   * @param nonce should differ from that of earlier walks
   */
  public Expedition(
      DeviceName controller,
      Mport mport,
      Collection<SwitchDriver> drivers,
      Set<PortRef> bridges,
      Runnable permit,
      short nonce) {
    this.mport = mport;
    this.bridges = new TreeSet<>(bridges);
    badge = new Badge(controller);
    navigator = new Navigator(mport, DeviceId.SCOUT, permit);
    camps = new Camps(navigator, badge, mport.idSize(), drivers, nonce);
  }

  /** Throws a {@link RefusedException} if the chassis is in service, or cannot be walked. */
  public Discovery run() {
    try (camps) {
      leaveHome(prepareAdapter());
      for (int next = 0; next < camps.switches().size(); next++) {
        ReachedSwitch at = camps.switches().get(next);
        at.spec().ports().forEach(number -> explore(at, number));
      }
      return findings();
    } catch (FabricException failure) {
      throw new RefusedException(
          Reason.UNAVAILABLE, "the survey was broken off: " + failure.getMessage());
    }
  }

  private SerialPort prepareAdapter() {
    Registers adapter = mport.local();
    SerialPort own = new SerialPort(adapter, RegisterMap.read(adapter), 0);
    int sending = GeneralControl.MASTER_ENABLE;
    own.map().shortResponseTimeout().writeTo(adapter);
    adapter.write(Csr.BASE_ID, Csr.baseId(DeviceId.SCOUT));
    Setting.bits(own.map().generalControl(), sending, sending).writeTo(adapter);
    return own;
  }

  private void leaveHome(SerialPort own) {
    DeviceName self = badge.controller();
    if (!own.status().up() || !answers(own, Way.NEIGHBOUR)) {
      throw refusal("no switch answers %s; check its link, or reset the switch", self);
    }
    Registers device = navigator.to(Way.NEIGHBOUR);
    int tag = device.read(Csr.COMPONENT_TAG);
    if (SwitchTag.decode(tag).isPresent()) {
      throw refusal(
          "the chassis of %s has been put in service; see 'rioja site show', or reset its switches",
          self);
    }
    ReachedSwitch home =
        Optional.of(Way.NEIGHBOUR)
            .filter(way -> isSwitch(device))
            .flatMap(way -> camps.pitch(way, tag))
            .orElseThrow(() -> refusal("%s is not wired to a switch that has a driver", self));
    controllers.add(self);
    link(home, home.entryPort(), self.port(0));
  }

  private void explore(ReachedSwitch at, int number) {
    PortRef near = at.name().port(number);
    SerialPort port = navigator.port(at, number);
    if (linked.contains(near) || bridges.contains(near) || !port.status().up()) {
      return;
    }
    Way way = at.beyond(number);
    if (!answers(port, way)) {
      puzzles.add(
          new Discovery.Puzzle(
              near,
              "it has a link, but nothing answers; if an ID is wired in there, declare it fixed"));
      return;
    }
    Registers device = navigator.to(way);
    (isSwitch(device) ? meetSwitch(near, way, device) : meetEndpoint(near, device))
        .ifPresent(far -> link(at, number, far));
  }

  /** Only maintenance has passed so far, so a partner has sent as many packets as it has taken. */
  private boolean answers(SerialPort door, Way way) {
    return answers(way) || (door.status().stopped() && door.resynchronise(null) && answers(way));
  }

  private boolean answers(Way way) {
    try {
      navigator.to(way).read(Csr.IDENTITY);
      return true;
    } catch (NoResponseException silence) {
      return false;
    }
  }

  private Optional<PortRef> meetSwitch(PortRef near, Way way, Registers device) {
    int tag = device.read(Csr.COMPONENT_TAG);
    if (SwitchTag.decode(tag).isPresent()) {
      bridges.add(near);
      return Optional.empty();
    }
    int entryPort = Csr.entryPortIn(device.read(Csr.SWITCH_PORT_INFO));
    Optional<ReachedSwitch> met = camps.tagged(tag).or(() -> camps.pitch(way, tag));
    if (met.isEmpty()) {
      puzzles.add(
          new Discovery.Puzzle(near, "no driver is installed for the switch " + identity(device)));
    }
    return met.map(far -> far.name().port(entryPort));
  }

  private Optional<PortRef> meetEndpoint(PortRef near, Registers device) {
    int tag = device.read(Csr.COMPONENT_TAG);
    if (!Badge.isIn(tag)) {
      DeviceName name = new DeviceName(near.device().chassis() + "/ep" + endpoints.size());
      endpoints.add(new Discovery.Endpoint(name, identity(device)));
      return Optional.of(name.port(0));
    }
    DeviceName peer =
        badge
            .peerIn(tag)
            .filter(any -> controllers.size() == 1)
            .orElseThrow(
                () ->
                    refusal(
                        "%s leads to a controller of another chassis; name the ports of the fibres"
                            + " with --bridge. The links so far: %s",
                        near, trunks()));
    controllers.add(peer);
    return Optional.of(peer.port(0));
  }

  private List<String> trunks() {
    return links.stream()
        .filter(link -> isOnSwitch(link.b()))
        .map(link -> link.a() + " to " + link.b())
        .toList();
  }

  private void link(ReachedSwitch at, int number, PortRef far) {
    LinkMode mode = navigator.port(at, number).mode();
    PortRef near = at.name().port(number);
    links.add(new Discovery.Link(near, far, mode.gbaud() > 0 ? mode : null));
    linked.addAll(List.of(near, far));
  }

  private Discovery findings() {
    for (PortRef bridge : bridges) {
      if (!isOnSwitch(bridge) || linked.contains(bridge)) {
        throw new RefusedException(
            Reason.BAD_INPUT, bridge + " is no port that leads out of the chassis, as surveyed");
      }
    }
    return new Discovery(
        badge.controller().chassis(),
        mport.idSize().bits(),
        camps.switches().stream()
            .map(
                at ->
                    new Discovery.Switch(
                        at.name(),
                        at.facts().identity(),
                        at.facts().routeLimit(),
                        at.facts().map().mapTwo()))
            .toList(),
        List.copyOf(controllers),
        endpoints,
        links,
        List.copyOf(bridges),
        puzzles);
  }

  private boolean isOnSwitch(PortRef port) {
    return camps.switches().stream()
        .anyMatch(
            at -> at.name().equals(port.device()) && at.spec().ports().contains(port.number()));
  }

  private static boolean isSwitch(Registers device) {
    return (device.read(Csr.FEATURES) & Csr.FEATURE_SWITCH) != 0;
  }

  private static Identity identity(Registers device) {
    return new Identity(device.read(Csr.IDENTITY));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static RefusedException refusal(String format, Object... values) {
    return new RefusedException(Reason.CONFLICT, format.formatted(values));
  }
}
