package rioja.container;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.service.cm.ConfigurationAdmin;
import rioja.lab.host.Patience;

/** The container, as a test inside it handles it. */
record RunningBoard(BundleContext context) {
  void configure(String pid, Map<String, ?> properties) throws IOException {
    service(ConfigurationAdmin.class)
        .getConfiguration(pid, "?")
        .updateIfDifferent(FrameworkUtil.asDictionary(properties));
  }

  /** The service of a type, once there is one. */
  <T> T service(Class<T> type) {
    Patience.await(type.getSimpleName(), () -> context.getServiceReference(type) != null);
    ServiceReference<T> reference = context.getServiceReference(type);
    return context.getService(reference);
  }

  Bundle bundle(String symbolicName) {
    return Stream.of(context.getBundles())
        .filter(bundle -> symbolicName.equals(bundle.getSymbolicName()))
        .findAny()
        .orElseThrow();
  }

  /** Updates a bundle from a jar, and returns once its old classes are out of use. */
  void replace(String symbolicName, Path jar) throws IOException, BundleException {
    bundle(symbolicName).update(Files.newInputStream(jar));
    refresh();
  }

  void refresh() {
    AtomicBoolean refreshed = new AtomicBoolean();
    context
        .getBundle(0)
        .adapt(FrameworkWiring.class)
        .refreshBundles(null, e -> refreshed.set(true));
    Patience.await("a refresh", refreshed::get);
  }
}
