package rioja.http;

import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cluster.records.SiteRegistry;
import rioja.fabric.ChassisName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.PortView;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;
import rioja.fabric.site.Wiring;
import rioja.http.documents.PortSetting;
import rioja.http.documents.Problem;

/** Shuts and opens switch ports. */
final class PortResource {
  private final Services services;

  PortResource(Services services) {
    this.services = services;
  }

  PortSetting disable(Call call) {
    PortRef port = port(call);
    Site site = services.site().site();
    requireSwitchPort(site, port);
    requireWaysIn(site, Set.of(port));
    services.requirePrimary();
    services.registry().setPortEnabled(port, false);
    return new PortSetting(port, false);
  }

  /** Opens both ends of the link, as either keeps it shut. A quarantine's end needs no etcd. */
  PortSetting enable(Call call) {
    PortRef port = port(call);
    SiteRegistry registry = services.registry();
    if (!registry.disabledPorts().contains(port)) {
      requireSwitchPort(services.site().site(), port);
    }
    ChassisManager manager = services.primary();
    Stream<PortRef> facing =
        services.view().ports().stream()
            .filter(view -> port.equals(view.peer()))
            .map(PortView::port);
    for (PortRef end : Stream.concat(Stream.of(port), facing).toList()) {
      if (registry.disabledPorts().contains(end)) {
        registry.setPortEnabled(end, true);
      }
      Waits.result(manager.release(end), Waits.USUAL, "releasing " + end);
    }
    return new PortSetting(port, true);
  }

  /** A controller has one link. With that shut it could not even open it again. */
  static void requireWaysIn(Site site, Collection<PortRef> disabled) {
    if (disabled.isEmpty()) {
      return;
    }
    for (Chassis chassis : site.chassis()) {
      Wiring wiring = chassis.wiring();
      for (Device.Endpoint controller : chassis.controllers()) {
        Optional<PortRef> shut =
            wiring.peerOf(controller.name().port(0)).filter(disabled::contains);
        if (shut.isPresent()) {
          throw Problem.Kind.BAD_INPUT.because(
              "%s cannot be disabled: it is the only way into the fabric for the controller %s"
                  .formatted(shut.get(), controller.name()));
        }
      }
    }
  }

  private static PortRef port(Call call) {
    PortRef port = call.required("port", PortRef::parse);
    ChassisName chassis = call.chassis().orElseThrow();
    if (!port.device().chassis().equals(chassis)) {
      throw Problem.Kind.BAD_INPUT.because(port + " is not in chassis " + chassis);
    }
    return port;
  }

  private static void requireSwitchPort(Site site, PortRef port) {
    Stream<Device> devices =
        site.find(port.device().chassis()).stream().flatMap(Chassis::possibleDevices);
    SortedSet<Integer> inUse =
        Device.switches(devices)
            .filter(each -> each.name().equals(port.device()))
            .flatMap(each -> each.ports().stream())
            .collect(Collectors.toCollection(TreeSet::new));
    if (inUse.isEmpty()) {
      throw Problem.Kind.NOT_FOUND.because(
          "the site has no switch " + port.device() + "; 'rioja links' lists the switches' ports");
    }
    if (!inUse.contains(port.number())) {
      throw Problem.Kind.NOT_FOUND.because(
          "%s has no port %d in use; it has %s".formatted(port.device(), port.number(), inUse));
    }
  }
}
