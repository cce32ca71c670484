package rioja.cluster.records;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;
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

  /** Runs {@code listener} after a change of the site or of the disabled ports. */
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

  Backup backup();

  /**
   * Puts a backup's site and disabled ports in force.
   *
   * @param base as for {@link #apply}
   */
  Revision restore(Backup backup, long base);
}
