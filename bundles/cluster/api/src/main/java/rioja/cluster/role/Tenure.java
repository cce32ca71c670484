package rioja.cluster.role;

import org.osgi.annotation.versioning.ProviderType;
import rioja.fabric.Term;
import rioja.fabric.mport.Mport;

/** One term as primary. It stays the same object for as long as the term lasts. */
@ProviderType
public interface Tenure {
  Term term();

  /**
   * The mport for this term's work. Once the term has ended, every access through it throws {@link
   * TenureEndedException}, and none is still under way.
   */
  Mport mport();

  /**
   * Whether the other controller's switch port must be locked out: from a takeover until that board
   * confirms that it is standby. The manager enforces this before all else on that switch.
   */
  boolean peerFenced();

  /** Reports that a switch's tag holds a later term than this one, which ends this one. */
  void supersededBy(Term later);
}
