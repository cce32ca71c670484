package rioja.cluster.records;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;
import rioja.cluster.store.Guard;
import rioja.fabric.PortRef;
import rioja.platform.Subscription;

/**
 * Everything that an operator configured. Changes wait for etcd, and are refused with a {@link
 * RefusedException} while it is away, because what is acknowledged must be durable. Once a change
 * returns, this board's reads show it.
 */
@ProviderType
public interface SiteRegistry {
  /** The site in force, if one was ever applied. Never waits for etcd. */
  Optional<AppliedSite> current();

  /** The ports that an operator has shut. Never waits for etcd. */
  Set<PortRef> disabledPorts();

  /** The routes that were asked for on demand, in order. Never waits for etcd. */
  List<WantedRoute> routes();

  /** Runs {@code listener} after a change of the site, the disabled ports or the routes. */
  Subscription onChange(Runnable listener);

  /**
   * Checks a site file and stores it as the next revision. The text in force makes no new one.
   *
   * @param base the revision that the caller saw in force, 0 for none; refused if it is stale
   */
  Revision apply(String file, String text, long base);

  /** The revisions that are kept, newest first. */
  List<Revision> history();

  /** The text of a revision, exactly as it was applied. */
  String text(long revision);

  void setPortEnabled(PortRef port, boolean enabled);

  /**
   * Adds or removes a route, on behalf of the active CNMS.
   *
   * @param fence holds for as long as that CNMS is the active one
   */
  void setRouteWanted(WantedRoute route, boolean wanted, Guard fence);

  Backup backup();

  /**
   * Puts a backup's site, disabled ports and routes in force.
   *
   * @param base as for {@link #apply}
   */
  Revision restore(Backup backup, long base);
}
