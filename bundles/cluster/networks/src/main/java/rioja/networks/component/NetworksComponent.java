package rioja.networks.component;

import java.util.List;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import rioja.cluster.network.Networks;
import rioja.cluster.peer.DistantPeers;
import rioja.cluster.peer.Peers;
import rioja.cluster.peer.Responder;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.Journal;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.region.CnmsDirectory;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.region.RegionManager;
import rioja.cluster.store.Store;
import rioja.coordination.federation.Federation;
import rioja.coordination.lock.Locks;
import rioja.fabric.network.OverlaySource;
import rioja.fabric.nms.ChassisManager;
import rioja.platform.Board;

/** Runs this board's {@link NetworkService}. Replacing it changes no entry in any switch. */
@Component(
    immediate = true,
    service = {})
public final class NetworksComponent {
  private final BoardSurroundings surroundings;
  private final NetworkService service;
  private List<ServiceRegistration<?>> registrations = List.of();

  @Activate
  public NetworksComponent(
      @Reference Board board,
      @Reference Store store,
      @Reference SiteRegistry sites,
      @Reference ChassisRecords chassis,
      @Reference CnmsDirectory directory,
      @Reference Journal journal,
      @Reference Peers peers,
      @Reference DistantPeers distant) {
    surroundings =
        new BoardSurroundings(
            new BoardSurroundings.Required(
                board, store, sites, chassis, directory, journal, peers, distant));
    service = new NetworkService(surroundings);
  }

  @Activate
  void activate(BundleContext context) {
    service.start();
    registrations =
        List.of(
            context.registerService(OverlaySource.class, service.overlay(), null),
            context.registerService(Responder.class, service, null),
            context.registerService(Networks.class, service.networks(), null));
  }

  @Deactivate
  void deactivate() {
    registrations.forEach(ServiceRegistration::unregister);
    service.close();
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindManager(ChassisManager manager) {
    surroundings.manager.set(manager);
  }

  void unbindManager(ChassisManager manager) {
    surroundings.manager.compareAndSet(manager, null);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindRegion(RegionManager region) {
    surroundings.region.set(region);
  }

  void unbindRegion(RegionManager region) {
    surroundings.region.compareAndSet(region, null);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindRole(CnmsRole role) {
    surroundings.role.set(role);
  }

  void unbindRole(CnmsRole role) {
    surroundings.role.compareAndSet(role, null);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindLocks(Locks locks) {
    surroundings.locks.set(locks);
  }

  void unbindLocks(Locks locks) {
    surroundings.locks.compareAndSet(locks, null);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindFederation(Federation federation) {
    surroundings.federation.set(federation);
  }

  void unbindFederation(Federation federation) {
    surroundings.federation.compareAndSet(federation, null);
  }
}
