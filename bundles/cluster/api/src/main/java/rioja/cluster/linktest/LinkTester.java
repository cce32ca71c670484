package rioja.cluster.linktest;

import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.RefusedException;

/** Tests the data path between any two controllers of the region. This board need be neither. */
@ProviderType
public interface LinkTester {
  /**
   * Runs a test on the caller's thread, in less than 40 s. A test that fails says so in its report.
   *
   * @throws RefusedException if a board is not a controller of the site
   */
  LinkTestReport run(LinkTestOrder order);
}
