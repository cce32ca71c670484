package rioja.twin;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A RapidIO fabric that knows only registers and packets. It has no clock and no threads, and the
 * same calls always give the same results. Only one thread may use it at a time.
 *
 * <p>Ports are written {@code c0/sw0:3}. A place is a device, or a slot or chassis with everything
 * in it. A name that the twin does not know gives an {@link IllegalArgumentException}.
 */
public final class Twin {
  /** As an ingress port, all of them. */
  public static final int ALL_PORTS = Switch.ALL_PORTS;

  /** As an exit, none. */
  public static final int DROP = Switch.NOWHERE;

  /** How the ackIDs of a link stand when it is mended. */
  public enum AckIds {
    /** As each end has them, which depends on what the manager did meanwhile. */
    AS_LEFT,
    IN_STEP,
    OUT_OF_STEP
  }

  private static final int PACKETS_LOST_IN_A_CUT = 3;

  private final Fabric fabric;
  private final Rack rack;

  /** Builds the fabric with everything fitted, and cold. */
  public Twin(Blueprint blueprint) {
    fabric = new Fabric(blueprint.idBits());
    rack = new Rack(fabric, blueprint);
    for (Device device : fabric.devices.values()) {
      if (device instanceof Endpoint endpoint && endpoint.kind == Part.Kind.CONTROLLER) {
        fabric.adapters.put(endpoint.name, new Adapter(fabric, endpoint.name));
      }
    }
    fabric.settle();
  }

  public Adapter adapter(String controller) {
    Adapter adapter = fabric.adapters.get(controller);
    if (adapter == null) {
      throw new IllegalArgumentException("the twin has no controller named " + controller);
    }
    return adapter;
  }

  // Boards

  /** Takes out everything in a place. Returns false if it was empty. */
  public boolean pull(String place) {
    boolean pulled = rack.pull(place);
    fabric.settle();
    return pulled;
  }

  /**
   * Fits whatever is missing from a place, cold. A slot gets the type of board that was last
   * inserted there. Returns false if nothing was missing.
   */
  public boolean insert(String place) {
    boolean inserted = rack.insert(place);
    fabric.settle();
    return inserted;
  }

  /** Fits an empty slot with one of the types of board that the blueprint lists for it. */
  public void insert(String slot, String type) {
    apply(() -> rack.insert(slot, type));
  }

  /** Fits an empty slot with a board that the blueprint need not know. */
  public void insert(Board board) {
    apply(() -> rack.insert(board));
  }

  /** Fits a place, in which one endpoint already holds an ID from somewhere else. */
  public void insertHolding(String place, String endpoint, int id) {
    rack.insert(place);
    apply(() -> fabric.endpoint(endpoint).setId(id));
  }

  /** Moves a powered board to an empty slot. It keeps its registers and takes that slot's names. */
  public void move(String fromSlot, String toSlot) {
    apply(() -> rack.move(fromSlot, toSlot));
  }

  /** Resets or reboots everything in a place. Its partners keep their ackIDs. */
  public void reset(String place) {
    List<Device> devices = rack.devicesIn(place);
    if (devices.isEmpty()) {
      throw new IllegalArgumentException(place + " is pulled");
    }
    apply(() -> devices.forEach(Device::reset));
  }

  /** Makes a device ignore requests, or answer them again. Its links stay as they are. */
  public void setSilent(String device, boolean silent) {
    fabric.device(device).silent = silent;
  }

  // Links

  public void cut(String port) {
    changeCable(port, cable -> cable.cut = true);
  }

  public void mend(String port) {
    mend(port, AckIds.AS_LEFT);
  }

  public void mend(String port, AckIds ackIds) {
    changeCable(
        port,
        cable -> {
          if (ackIds != AckIds.AS_LEFT) {
            rack.offsetAckIds(cable, ackIds == AckIds.IN_STEP ? 0 : PACKETS_LOST_IN_A_CUT);
          }
          cable.cut = false;
        });
  }

  /** Joins two ports with a cable, in place of the links that ended at either. */
  public void recable(String port, String otherPort) {
    apply(() -> rack.recable(End.Pin.parse(port), End.Pin.parse(otherPort)));
  }

  /** Retrains a link, which from now on comes up like this: narrow or slow, say. */
  public void train(String port, Training training) {
    changeCable(port, cable -> cable.trainAs(training));
  }

  /** Retrains a link as its blueprint says. */
  public void trainFully(String port) {
    changeCable(port, cable -> cable.trainAs(cable.nominal));
  }

  /** Sets the ackID that a port expects next, and the one that it sends next. */
  public void setAckIds(String port, int inbound, int outbound) {
    Port at = portAt(port);
    at.inbound = inbound & at.training.idle().ackIdMask;
    at.outbound = outbound & at.training.idle().ackIdMask;
    apply(at::meetTraffic);
  }

  // Packets

  public Losses losses() {
    return fabric.losses;
  }

  /** Delivers the port-writes whose fate was {@link Losses.Fate#LATE}. */
  public void releaseLatePortWrites() {
    fabric.releaseLatePortWrites();
  }

  /** Lets one period pass on each RXS switch that is set to repeat its pending port-writes. */
  public void repeatPendingPortWrites() {
    for (Device device : fabric.devices.values()) {
      if (device instanceof Switch chip) {
        chip.repeatPortWrites();
      }
    }
    fabric.settle();
  }

  /** Hands a controller an event that nothing sent, such as a port-write with an unknown tag. */
  public void inject(String controller, Event event) {
    fabric.deliver(fabric.endpoint(controller), event);
  }

  // Registers, reached without a packet. None of this counts in the stats.

  /** Reads a register as a request through port 0 would. */
  public int peek(String device, int offset) {
    return fabric.device(device).read(Adapter.checked(offset), 0);
  }

  /** Writes a register, with all the effects of a write. */
  public void poke(String device, int offset, int value) {
    apply(() -> fabric.device(device).write(Adapter.checked(offset), value));
  }

  /** The port by which an ID leaves a switch when it comes in at a port, or {@link #DROP}. */
  public int route(String chip, int ingress, int id) {
    return fabric.chip(chip).exit(fabric.port(new End.Pin(chip, ingress)).number, id);
  }

  /**
   * Sets the exit of an ID, and leads its high byte to the table that holds that entry. A standard
   * switch has one table, whatever {@code ingress} says.
   */
  public void setRoute(String chip, int ingress, int id, int exit) {
    apply(() -> fabric.chip(chip).setRoute(ingress, id, exit));
  }

  // Observers

  /** Calls {@code hook} after each remote write that lands, before its response sets out. */
  public void onWrite(Consumer<Access> hook) {
    fabric.writeHooks.add(hook);
  }

  public Stats stats() {
    return fabric.stats();
  }

  /** Whether the flows between assigned IDs have no forwarding loop and no dependency cycle. */
  public boolean isSafe() {
    return fabric.watch.safe();
  }

  /** The tables, and the links and endpoints that carry data, as one JSON document. */
  public String dump() {
    return Dump.of(fabric);
  }

  /** Whether one endpoint may send data, and it would reach the other at its assigned ID. */
  public boolean delivers(String from, String to) {
    Endpoint source = fabric.endpoint(from);
    Endpoint target = fabric.endpoint(to);
    if (!source.masterEnabled() || target.assignedId == Endpoint.UNASSIGNED) {
      return false;
    }
    List<Port> exits = exitsTaken(source, target.assignedId);
    return !exits.isEmpty() && exits.get(exits.size() - 1).peer == target.port;
  }

  /**
   * The ports out of which data for an ID would pass, beginning with the sender's own. The list
   * ends where the packet arrives, is dropped or has gone once round a loop.
   */
  public List<End.Pin> path(String from, int id) {
    return exitsTaken(fabric.endpoint(from), id).stream().map(Port::pin).toList();
  }

  private static List<Port> exitsTaken(Endpoint source, int id) {
    List<Port> exits = new ArrayList<>();
    Port out = source.port;
    for (Port in = out.dataWouldReach();
        in != null && !exits.contains(out);
        in = out.dataWouldReach()) {
      exits.add(out);
      int exit = in.device instanceof Switch chip ? chip.exit(in.number, id) : DROP;
      if (exit == DROP) {
        break;
      }
      out = in.device.ports[exit];
    }
    return exits;
  }

  /** The names of the switches that are fitted. */
  public List<String> switches() {
    return namesOf(Switch.class);
  }

  /** The names of the endpoints that are fitted, the controllers among them. */
  public List<String> endpoints() {
    return namesOf(Endpoint.class);
  }

  /** The names of the controllers, fitted or pulled. */
  public List<String> controllers() {
    return List.copyOf(fabric.adapters.keySet());
  }

  /** Whether anything is fitted in a place. */
  public boolean fitted(String place) {
    return fabric.devices.containsKey(place) || !rack.devicesIn(place).isEmpty();
  }

  public EndpointState endpoint(String name) {
    return EndpointState.of(fabric.endpoint(name));
  }

  public SwitchState chip(String name) {
    return SwitchState.of(fabric.chip(name));
  }

  public PortState port(String port) {
    return PortState.of(portAt(port));
  }

  /** The far end of the link at a port, while that link is up. */
  public Optional<End.Pin> peer(String port) {
    return Optional.ofNullable(portAt(port).peer).map(Port::pin);
  }

  private List<String> namesOf(Class<? extends Device> kind) {
    return fabric.devices.values().stream().filter(kind::isInstance).map(d -> d.name).toList();
  }

  private Port portAt(String port) {
    return fabric.port(End.Pin.parse(port));
  }

  private void changeCable(String port, Consumer<Cable> change) {
    change.accept(rack.cableAt(End.Pin.parse(port)));
    apply(rack::rewire);
  }

  private void apply(Runnable change) {
    change.run();
    fabric.settle();
  }
}
