package rioja.gridmanager.component;

import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import rioja.cluster.peer.DistantPeers;
import rioja.cluster.peer.Peers;
import rioja.cluster.peer.Responder;
import rioja.cluster.records.Journal;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.region.RegionManager;
import rioja.cluster.store.Store;
import rioja.coordination.federation.Federation;
import rioja.grid.jobs.Grid;
import rioja.platform.Board;

/** Runs this board's {@link GridService}. Replacing it stops no part. */
@Component(
    immediate = true,
    service = {})
public final class GridComponent {
  private final GridService service;
  private @Nullable ServiceRegistration<?> registration;

  @Activate
  public GridComponent(
      @Reference Board board,
      @Reference Store store,
      @Reference SiteRegistry sites,
      @Reference RegionManager region,
      @Reference CnmsRole role,
      @Reference Journal journal,
      @Reference Peers peers,
      @Reference DistantPeers distant) {
    service =
        new GridService(
            role,
            new BoardSurroundings.Required(board, store, sites, region, journal, peers, distant));
  }

  @Activate
  void activate(BundleContext context) {
    service.start();
    registration =
        context.registerService(
            new String[] {Grid.class.getName(), Responder.class.getName()}, service, null);
  }

  @Deactivate
  void deactivate() {
    if (registration != null) {
      registration.unregister();
    }
    service.close();
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindFederation(Federation federation) {
    service.surroundings().federation.set(federation);
  }

  void unbindFederation(Federation federation) {
    service.surroundings().federation.compareAndSet(federation, null);
  }
}
