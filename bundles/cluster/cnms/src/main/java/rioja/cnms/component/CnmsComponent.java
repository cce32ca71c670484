package rioja.cnms.component;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import rioja.cluster.peer.Peers;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.Journal;
import rioja.cluster.records.RegionRecords;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.region.RegionManager;
import rioja.cluster.store.Store;
import rioja.cluster.upgrade.Admission;
import rioja.fabric.routing.RoutingEngine;
import rioja.platform.Board;
import rioja.platform.Subscription;

/**
 * Runs this board's {@link Instance}. Engines and the choice between them change while it runs.
 * Replacing any other service hands the role to the next instance, which changes no route.
 */
@Component(
    immediate = true,
    service = {},
    configurationPid = "rioja.cnms")
@Designate(ocd = CnmsComponent.Config.class)
public final class CnmsComponent {
  @ObjectClassDefinition(name = "Rioja region manager")
  @interface Config {
    @AttributeDefinition(description = "The name of the engine that routes between chassis")
    String engine() default "balanced";
  }

  private final Engines engines;
  private final Instance instance;
  private final Map<Admission, Subscription> admissions = new ConcurrentHashMap<>();
  private @Nullable ServiceRegistration<?> registration;

  @Activate
  public CnmsComponent(
      @Reference Board board,
      @Reference Store store,
      @Reference SiteRegistry sites,
      @Reference ChassisRecords chassis,
      @Reference RegionRecords region,
      @Reference Journal journal,
      @Reference Peers peers,
      Config config) {
    engines = new Engines(config.engine());
    instance =
        new Instance(
            new Services(board.name(), store, sites, chassis, region, journal, peers), engines);
  }

  /** Runs once the engines that exist are bound. */
  @Activate
  void activate(BundleContext context) {
    instance.start();
    String[] roles = {RegionManager.class.getName(), CnmsRole.class.getName()};
    registration = context.registerService(roles, instance, null);
  }

  @Modified
  void modified(Config config) {
    engines.choose(config.engine());
    instance.wake();
  }

  @Deactivate
  void deactivate() {
    if (registration != null) {
      registration.unregister();
    }
    instance.close();
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void bindAdmission(Admission admission) {
    admissions.put(admission, admission.onChange(() -> heed(admission)));
    heed(admission);
  }

  void unbindAdmission(Admission admission) {
    Optional.ofNullable(admissions.remove(admission)).ifPresent(Subscription::close);
  }

  private synchronized void heed(Admission admission) {
    instance.setBarred(admission.verdict() == Admission.Verdict.WITHHELD);
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void bindEngine(RoutingEngine engine) {
    engines.add(engine);
    instance.wake();
  }

  void unbindEngine(RoutingEngine engine) {
    engines.remove(engine);
    instance.wake();
  }
}
