package rioja.cluster.upgrade;

import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/**
 * Puts spares in the place of dead boards. Calls wait, and may throw a {@link RefusedException}.
 */
@ProviderType
public interface Replacements {
  /**
   * Revokes every certificate that a dead board has used, and lets the next board of its name catch
   * up and join. Repeating this is harmless until that one has joined.
   */
  Replacement begin(BoardName board);

  Replacement status(BoardName board);
}
