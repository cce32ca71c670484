package rioja.epoch.component;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.peer.DistantPeers;
import rioja.cluster.peer.Responder;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.Journal;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.region.CnmsDirectory;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Store;
import rioja.coordination.federation.Federation;
import rioja.coordination.lock.Locks;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.RingBuilder;
import rioja.platform.Board;
import rioja.platform.Subscription;

/**
 * Runs this board's {@link EpochService}. Providers and the ring builder change while it runs.
 * Replacing any other service ends the region's claims, as a failover does.
 */
@Component(
    immediate = true,
    service = {})
public final class EpochComponent {
  private static final Logger LOG = LoggerFactory.getLogger(EpochComponent.class);

  private record JournalHerald(Journal journal) implements Herald {
    @Override
    public void record(String kind, RegionName region, String message) {
      LOG.info("{} {}: {}", kind, region, message);
      journal.record(kind, region.text(), message);
    }

    @Override
    public void setAlarms(List<Alarm> alarms) {
      journal.setAlarms("federation", alarms);
    }
  }

  private final List<MutexProvider> providers = new CopyOnWriteArrayList<>();
  private final List<RingBuilder> ringBuilders = new CopyOnWriteArrayList<>();
  private final VoteShelf shelf;
  private final EpochService service;
  private @Nullable Subscription copying;
  private @Nullable ServiceRegistration<?> registration;

  @Activate
  public EpochComponent(
      @Reference Board board,
      @Reference Store store,
      @Reference CnmsRole role,
      @Reference CnmsDirectory instances,
      @Reference DistantPeers peers,
      @Reference Journal journal,
      @Reference SiteRegistry sites) {
    shelf = new VoteShelf(store, VoteShelf.KEY, board);
    service =
        new EpochService(
            new Services(
                board.name(),
                role,
                instances,
                peers,
                shelf,
                () -> List.copyOf(providers),
                () -> ringBuilders.stream().findFirst(),
                new JournalHerald(journal),
                () -> sites.current().map(AppliedSite::site)));
  }

  /** Runs once the providers that exist are bound. */
  @Activate
  void activate(BundleContext context) {
    copying = shelf.follow();
    service.start();
    String[] roles = {Locks.class.getName(), Federation.class.getName(), Responder.class.getName()};
    registration = context.registerService(roles, service, null);
  }

  @Deactivate
  void deactivate() {
    if (registration != null) {
      registration.unregister();
    }
    service.close();
    if (copying != null) {
      copying.close();
    }
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void bindProvider(MutexProvider provider) {
    providers.add(provider);
    service.wake();
  }

  void unbindProvider(MutexProvider provider) {
    providers.remove(provider);
    service.wake();
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void bindRingBuilder(RingBuilder builder) {
    ringBuilders.add(builder);
    service.wake();
  }

  void unbindRingBuilder(RingBuilder builder) {
    ringBuilders.remove(builder);
    service.wake();
  }
}
