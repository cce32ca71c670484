package rioja.linktest;

import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.linktest.LinkTestOrder;
import rioja.cluster.linktest.LinkTestReport;
import rioja.cluster.linktest.LinkTester;
import rioja.cluster.peer.Peers;
import rioja.cluster.records.SiteRegistry;
import rioja.fabric.site.Site;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Conducts the tests that this board is asked for. */
@Component
public final class LinkTestService implements LinkTester {
  private final SiteRegistry registry;
  private final Peers peers;

  @Activate
  public LinkTestService(@Reference SiteRegistry registry, @Reference Peers peers) {
    this.registry = registry;
    this.peers = peers;
  }

  @Override
  public LinkTestReport run(LinkTestOrder order) {
    Site site =
        registry
            .current()
            .orElseThrow(
                () ->
                    new RefusedException(
                        Reason.CONFLICT, "no site was applied yet; see 'rioja apply'"))
            .site();
    return new Conductor(order, site, peers, System::nanoTime).run();
  }
}
