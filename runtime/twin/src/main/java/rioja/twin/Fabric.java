package rioja.twin;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The devices that are fitted, and the packets that travel between them. */
final class Fabric {
  private static final int MOST_HOPS = 0xFF;

  private record Report(Switch from, Event.PortWrite content) {}

  private record Late(Endpoint to, Event.PortWrite content) {}

  final boolean wideIds;
  final Map<String, Device> devices = new LinkedHashMap<>();
  final Map<String, Adapter> adapters = new LinkedHashMap<>();
  final RouteWatch watch = new RouteWatch();
  final Losses losses = new Losses();
  final List<Consumer<Access>> writeHooks = new ArrayList<>();

  private final Queue<Report> reports = new ArrayDeque<>();
  private final List<Late> late = new ArrayList<>();
  private int portIndices;
  private int unsettledResets;
  private long maintenance;
  private long routeChanges;
  private long unsafeStates;
  private long portResets;

  Fabric(int idBits) {
    wideIds = idBits == 16;
  }

  Device device(String name) {
    Device device = devices.get(name);
    if (device == null) {
      throw new IllegalArgumentException("no device named " + name + " is fitted");
    }
    return device;
  }

  Endpoint endpoint(String name) {
    if (device(name) instanceof Endpoint endpoint) {
      return endpoint;
    }
    throw new IllegalArgumentException(name + " is not an endpoint");
  }

  Switch chip(String name) {
    if (device(name) instanceof Switch chip) {
      return chip;
    }
    throw new IllegalArgumentException(name + " is not a switch");
  }

  Port port(End.Pin pin) {
    Device device = device(pin.device());
    if (pin.port() < 0 || pin.port() >= device.ports.length || device.lacks(pin.port())) {
      throw new IllegalArgumentException(pin.device() + " has no port " + pin.port());
    }
    return device.ports[pin.port()];
  }

  int nextPortIndex() {
    return portIndices++;
  }

  void countPortReset() {
    unsettledResets++;
  }

  Stats stats() {
    return new Stats(maintenance, routeChanges, unsafeStates, portResets);
  }

  /** One remote maintenance transaction. The result is empty if no response came back. */
  OptionalInt transact(
      Endpoint sender, int destination, int hops, boolean write, int offset, int value) {
    maintenance++;
    int source = sender.id();
    Port arrival =
        sender.masterEnabled() ? travel(sender.port, fit(destination), hops & 0xFF, false) : null;
    OptionalInt result = OptionalInt.empty();
    if (arrival != null && arrival.device.answersMaintenance()) {
      Access access = new Access(sender.name, arrival.device.name, write, offset, value);
      Losses.Loss loss = losses.befalling(access);
      if (loss != Losses.Loss.REQUEST) {
        int answer = loss == Losses.Loss.SILENT_WRITE ? 0 : carryOut(access, arrival);
        if (returns(arrival, source, sender, false) && loss != Losses.Loss.RESPONSE) {
          result = OptionalInt.of(answer);
        }
      }
    }
    settle();
    return result;
  }

  private int carryOut(Access access, Port arrival) {
    if (!access.write()) {
      return arrival.device.read(access.offset(), arrival.number);
    }
    arrival.device.write(access.offset(), access.value());
    settleWrite();
    writeHooks.forEach(hook -> hook.accept(access));
    return 0;
  }

  boolean ring(Endpoint sender, int destination, int payload) {
    Port arrival =
        sender.masterEnabled() ? travel(sender.port, fit(destination), MOST_HOPS, true) : null;
    boolean answered = false;
    if (arrival != null && arrival.device instanceof Endpoint receiver && !receiver.silent) {
      deliver(receiver, new Event.Doorbell(sender.id(), payload));
      answered = returns(arrival, sender.id(), sender, true);
    }
    settle();
    return answered;
  }

  /** Sends a data packet, and tells of each port that it leaves by. Returns where it stops. */
  @Nullable Port carryData(Port from, int id, Consumer<Port> leaving) {
    return travel(from, fit(id), MOST_HOPS, true, leaving);
  }

  private int fit(int id) {
    return id & (wideIds ? 0xFFFF : 0xFF);
  }

  /** A response leaves by the port at which its request came in, and then follows the tables. */
  private static boolean returns(Port from, int id, Endpoint requester, boolean data) {
    return travel(from, id, MOST_HOPS, data) == requester.port;
  }

  /** Sends a packet out of a port. Returns the port at which it stops, or null if it is lost. */
  private static @Nullable Port travel(Port from, int id, int hops, boolean data) {
    return travel(from, id, hops, data, exit -> {});
  }

  private static @Nullable Port travel(
      Port from, int id, int hops, boolean data, Consumer<Port> leaving) {
    leaving.accept(from);
    Port at = from.send(data);
    for (int left = hops; left > 0 && at != null && at.device instanceof Switch chip; left--) {
      int exit = chip.exit(at.number, id);
      if (exit == Switch.NOWHERE) {
        return null;
      }
      leaving.accept(chip.ports[exit]);
      at = chip.ports[exit].send(data);
    }
    return at;
  }

  /** Port-writes wait for the end of the change that caused them, so they never see half of it. */
  void queuePortWrite(Switch from, Event.PortWrite content) {
    reports.add(new Report(from, content));
  }

  void forgetPortWrites(Switch from) {
    reports.removeIf(report -> report.from() == from);
  }

  /** Charges what has just changed to a manager's write. */
  void settleWrite() {
    RouteWatch.Verdict verdict = watch.settle();
    routeChanges += verdict.routeChanges();
    unsafeStates += verdict.newlyUnsafe() ? 1 : 0;
    portResets += unsettledResets;
    unsettledResets = 0;
  }

  /** Ends an operation: sends the port-writes that it caused, and charges nothing to anyone. */
  void settle() {
    for (Report report = reports.poll(); report != null; report = reports.poll()) {
      send(report);
    }
    watch.settle();
    unsettledResets = 0;
  }

  private void send(Report report) {
    for (Port exit : report.from().portWriteExits(report.content().port())) {
      Port arrival = travel(exit, report.from().portWriteTarget(), MOST_HOPS, false);
      if (arrival != null
          && arrival.device instanceof Endpoint receiver
          && receiver.kind == Part.Kind.CONTROLLER) {
        switch (losses.nextFate()) {
          case DELIVERED -> deliver(receiver, report.content());
          case REPEATED -> {
            deliver(receiver, report.content());
            deliver(receiver, report.content());
          }
          case LATE -> late.add(new Late(receiver, report.content()));
          case LOST -> {}
        }
      }
    }
  }

  void releaseLatePortWrites() {
    late.forEach(held -> deliver(held.to(), held.content()));
    late.clear();
  }

  void deliver(Endpoint receiver, Event event) {
    Adapter adapter = adapters.get(receiver.name);
    if (adapter != null && receiver.fitted) {
      adapter.receive(event);
    }
  }

  void forgetEvents(Endpoint endpoint) {
    Adapter adapter = adapters.get(endpoint.name);
    if (adapter != null) {
      adapter.forgetEvents();
    }
  }
}
