package rioja.container;

import java.nio.file.Path;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;
import rioja.lab.Lab;
import rioja.lab.LabPlan;

/**
 * One lab for the container's whole life, which no JUnit rule spans: inside the container, each
 * test is a run of its own.
 */
final class LabAround {
  private static Lab lab;

  private LabAround() {}

  /** The lab. At first both of its controllers are dead, so that the container can be one. */
  static Lab container(BundleContext context) {
    if (lab == null) {
      lab = Lab.up(Path.of("target/lab"), LabPlan.of(Path.of("src/test/resources/site.yaml")));
      context.addBundleListener((SynchronousBundleListener) event -> endWith(context, event));
      lab.kill("c0/ctl1");
      lab.kill("c0/ctl0");
    }
    return lab;
  }

  private static void endWith(BundleContext context, BundleEvent event) {
    if (event.getType() == BundleEvent.STOPPING && event.getBundle().equals(context.getBundle())) {
      lab.close();
    }
  }
}
