package rioja.fabric.site;

import org.osgi.annotation.versioning.ProviderType;

/** Reads site files: Rioja's YAML, or a neutral fabric in JSON. */
@ProviderType
public interface SiteReader {
  /** The largest file that is read. */
  int MAX_BYTES = 4 * 1024 * 1024;

  /**
   * Reads and checks a whole file.
   *
   * @param file names the file in messages
   * @throws InvalidSiteException with what is wrong, and where
   */
  Site read(String file, String text);
}
