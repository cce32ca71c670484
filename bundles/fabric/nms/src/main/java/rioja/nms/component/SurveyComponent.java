package rioja.nms.component;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.records.SiteRegistry;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Mport;
import rioja.fabric.nms.ChassisSurveyor;
import rioja.fabric.nms.Discovery;
import rioja.nms.discover.Badge;
import rioja.nms.discover.Expedition;
import rioja.platform.Board;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** What a controller does while it has no template: it shows its badge, and surveys on request. */
@Component(immediate = true)
public final class SurveyComponent implements ChassisSurveyor {
  /** The adapter may come late, or be reset. */
  private static final long BADGE_SECONDS = 2;

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
  volatile List<SwitchDriver> drivers = List.of();

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "rioja-survey"));
  private final DeviceName self;
  private final Mport mport;
  private final SiteRegistry sites;

  @Activate
  @SuppressWarnings("FutureReturnValueIgnored") // It repeats until the timer is shut down.
  public SurveyComponent(
      @Reference Board board, @Reference Mport mport, @Reference SiteRegistry sites) {
    self = new DeviceName(board.name().text());
    this.mport = mport;
    this.sites = sites;
    timer.scheduleWithFixedDelay(this::showBadge, 0, BADGE_SECONDS, TimeUnit.SECONDS);
  }

  @Deactivate
  void stop() throws InterruptedException {
    timer.shutdown();
    timer.awaitTermination(BADGE_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public synchronized Discovery survey(Set<PortRef> bridges) {
    requireNoTemplate();
    short nonce = (short) ThreadLocalRandom.current().nextInt();
    try {
      return new Expedition(self, mport, drivers, bridges, this::requireNoTemplate, nonce).run();
    } catch (FabricException noAdapter) {
      throw new RefusedException(Reason.UNAVAILABLE, String.valueOf(noAdapter.getMessage()));
    }
  }

  private void showBadge() {
    try {
      if (!hasTemplate()) {
        new Badge(self).show(mport);
      }
    } catch (FabricException noAdapter) {
      // A survey says so.
    }
  }

  private void requireNoTemplate() {
    if (hasTemplate()) {
      throw new RefusedException(
          Reason.CONFLICT, self + " has a template already; see 'rioja site show'");
    }
  }

  private boolean hasTemplate() {
    return sites.current().flatMap(applied -> applied.site().find(self.chassis())).isPresent();
  }
}
