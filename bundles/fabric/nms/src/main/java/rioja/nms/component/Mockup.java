package rioja.nms.component;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.PortRef;
import rioja.fabric.SlotName;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.RegisterMap;
import rioja.fabric.site.Device;
import rioja.fabric.site.Link;
import rioja.fabric.site.Wiring;
import rioja.nms.survey.Template;
import rioja.platform.Subscription;

/**
 * A template's chassis as plain memory, with every slot filled and every link up. It is just enough
 * for a {@link Rehearsal}, and proves nothing about a manager.
 */
final class Mockup implements Mport {
  private static final RegisterMap MAP = RegisterMap.USUAL_MAP_I;
  private static final int SERIAL_BLOCK = 0x01;
  private static final int PORT_STATUS = 0x58;
  private static final int PORT_OK = 0x2;
  private static final int EVENT_PENDING = 0x10;

  private final Template template;
  private final Wiring wiring;
  private final Runnable beforeTransaction;
  private final Map<DeviceId, DeviceName> endpoints = new HashMap<>();
  private final Map<DeviceName, Map<Integer, Integer>> memories = new HashMap<>();

  Mockup(Template template, Runnable beforeTransaction) {
    this.template = template;
    this.beforeTransaction = beforeTransaction;
    wiring = template.chassis().wiring();
    wiring.endpoints().forEach(endpoint -> endpoints.put(endpoint.id(), endpoint.name()));
  }

  /** Puts a cold board in a slot, which leaves an event at each port that faces it. */
  void swap(SlotName slot) {
    Predicate<DeviceName> inSlot = name -> name.slot().filter(slot::equals).isPresent();
    memories.keySet().removeIf(inSlot);
    for (Link link : wiring.links()) {
      for (PortRef end : List.of(link.a(), link.b())) {
        if (!inSlot.test(end.device()) && inSlot.test(link.opposite(end).device())) {
          registersBehind(end)
              .write(MAP.portRegister(end.number(), PORT_STATUS), PORT_OK | EVENT_PENDING);
        }
      }
    }
  }

  @Override
  public IdSize idSize() {
    return template.chassis().idSize();
  }

  @Override
  public Registers local() {
    return registersBehind(template.self().name().port(0));
  }

  @Override
  public Registers remote(DeviceId destination, int hops) {
    beforeTransaction.run();
    DeviceName endpoint = endpoints.get(destination);
    if (endpoint != null) {
      return registersBehind(endpoint.port(0));
    }
    PortRef at = template.ownPort();
    for (int hop = 0; hop < hops; hop++) {
      int exit = MockupDriver.exit(registersBehind(at), destination);
      at =
          wiring
              .peerOf(at.device().port(Math.max(0, exit)))
              .orElseThrow(() -> new NoResponseException(destination, hops, Csr.IDENTITY));
    }
    return registersBehind(at);
  }

  @Override
  public void ring(DeviceId destination, int payload) {}

  @Override
  public Subscription listen(Consumer<MportEvent> listener) {
    return () -> {};
  }

  private Registers registersBehind(PortRef entry) {
    Map<Integer, Integer> memory = memories.computeIfAbsent(entry.device(), this::afterReset);
    return new Registers() {
      @Override
      public int read(int offset) {
        return offset == Csr.SWITCH_PORT_INFO ? entry.number() : memory.getOrDefault(offset, 0);
      }

      @Override
      public void write(int offset, int value) {
        memory.put(offset, value);
      }
    };
  }

  private Map<Integer, Integer> afterReset(DeviceName name) {
    Map<Integer, Integer> memory = new HashMap<>();
    memory.put(Csr.ASSEMBLY_INFO, MAP.serial());
    memory.put(MAP.serial(), SERIAL_BLOCK);
    memory.put(Csr.BASE_ID, Csr.baseId(idSize().probe()));
    Device device = wiring.device(name).orElseThrow();
    Identity identity = device instanceof Device.Endpoint endpoint ? endpoint.identity() : null;
    if (device instanceof Device.Switch spec) {
      identity = spec.chip().identity();
      memory.put(Csr.FEATURES, Csr.FEATURE_SWITCH | Csr.FEATURE_STANDARD_ROUTES);
      memory.put(Csr.ROUTE_LIMIT, idSize().probe().value());
      spec.ports().stream()
          .filter(port -> wiring.linkAt(name.port(port)).isPresent())
          .forEach(port -> memory.put(MAP.portRegister(port, PORT_STATUS), PORT_OK));
    }
    memory.put(Csr.IDENTITY, Objects.requireNonNullElse(identity, new Identity(0)).register());
    return memory;
  }
}
