package rioja.nms;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.routing.RouteTables;
import rioja.fabric.routing.Turn;
import rioja.nms.access.Navigator;
import rioja.nms.access.ReachedSwitch;
import rioja.nms.apply.Ledger;
import rioja.nms.bridge.Bridges;
import rioja.nms.overlay.Overlayer;
import rioja.nms.plan.RemoteEntry;
import rioja.nms.plan.WriteOrder;
import rioja.nms.survey.Fabric;

/** Writes the ordinary routes by a schedule, and remembers what has yet to drain. */
final class Construction {
  private final Surroundings surroundings;
  private final Ledger ledger;
  private final Bridges bridges;
  private Set<Turn> draining = Set.of();
  private long drainedAtMillis;

  Construction(Surroundings surroundings, Ledger ledger, Bridges bridges) {
    this.surroundings = surroundings;
    this.ledger = ledger;
    this.bridges = bridges;
  }

  /** The turns that packets may still be taking from earlier changes. */
  Set<Turn> draining() {
    return surroundings.nowMillis() >= drainedAtMillis ? Set.of() : draining;
  }

  /** A change of nothing. */
  Overlayer.Roadworks none(Fabric fabric, Navigator navigator) {
    return of(new WriteOrder.Schedule(List.of(), List.of(draining())), fabric, navigator, 0);
  }

  Overlayer.Roadworks of(
      WriteOrder.Schedule schedule, Fabric fabric, Navigator navigator, long drainMillis) {
    Set<RouteTables.Entry> local = new HashSet<>();
    Set<RemoteEntry> remote = new HashSet<>();
    for (WriteOrder.Step step : schedule.steps()) {
      if (step instanceof WriteOrder.Write write) {
        local.add(write.entry());
      } else if (step instanceof WriteOrder.RemoteWrite write) {
        remote.add(write.entry());
      }
    }
    return new Overlayer.Roadworks() {
      @Override
      public List<Set<Turn>> phases() {
        return schedule.steps().isEmpty() ? List.of() : schedule.phases();
      }

      @Override
      public boolean rewrites(DeviceName at, DeviceId id) {
        return local.contains(new RouteTables.Entry(at, id));
      }

      @Override
      public boolean rewrites(PortRef ingress, ChassisName to) {
        boolean flat = !fabric.switchAt(ingress).spec().chip().shape().perIngress();
        return remote.contains(new RemoteEntry(ingress, to))
            || (flat && remote.contains(RemoteEntry.shared(ingress.device(), to)));
      }

      @Override
      public Set<Turn> carryOut() {
        draining = schedule.occupiedAtAnyTime();
        schedule.steps().forEach(step -> take(step, fabric, navigator, drainMillis));
        draining = schedule.occupiedAtEnd();
        return draining();
      }
    };
  }

  private void take(WriteOrder.Step step, Fabric fabric, Navigator navigator, long drainMillis) {
    if (step instanceof WriteOrder.Write write) {
      ReachedSwitch at = Objects.requireNonNull(fabric.switches().get(write.entry().at()));
      drainedAtMillis = surroundings.nowMillis() + drainMillis;
      ledger.write(navigator, at, write.entry().destination(), write.exit());
    } else if (step instanceof WriteOrder.RemoteWrite write) {
      drainedAtMillis = surroundings.nowMillis() + drainMillis;
      bridges.write(navigator, fabric, write);
    } else {
      surroundings.pause(drainMillis);
    }
  }
}
