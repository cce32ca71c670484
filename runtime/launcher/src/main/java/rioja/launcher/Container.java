package rioja.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.felix.framework.FrameworkFactory;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A board's Felix, with its bundles and settings. */
public final class Container {
  private static final Logger LOG = LoggerFactory.getLogger(Container.class);
  private static final Duration STOP_LIMIT = Duration.ofSeconds(20);

  /** What the launcher itself uses, and so shares with the bundles. */
  public static final String SHARED_PACKAGES =
      "org.slf4j;org.slf4j.event;org.slf4j.helpers;org.slf4j.spi;version=2.0.20,"
          + "org.osgi.service.cm;version=1.6.1,"
          + "org.osgi.service.component;org.osgi.service.component.propertytypes;version=1.5.1,"
          + "org.osgi.service.component.runtime;org.osgi.service.component.runtime.dto;version=1.5,"
          + "org.osgi.util.function;version=1.2,org.osgi.util.promise;version=1.3";

  private final BoardFile board;
  private final Framework framework;

  public Container(BoardFile board) {
    this(board, Map.of());
  }

  /** A container whose framework has further properties. */
  public Container(BoardFile board, Map<String, String> more) {
    this.board = board;
    Map<String, String> properties = new HashMap<>(more);
    properties.put(Constants.FRAMEWORK_STORAGE, board.cache().toString());
    properties.put(
        Constants.FRAMEWORK_STORAGE_CLEAN, Constants.FRAMEWORK_STORAGE_CLEAN_ONFIRSTINIT);
    properties.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, SHARED_PACKAGES);
    // Else Jetty would listen on every interface until its settings arrive.
    properties.put("org.apache.felix.http.require.config", "true");
    framework = new FrameworkFactory().newFramework(properties);
  }

  /** Returns once every bundle is active, and fails if one of their components cannot start. */
  public void start() throws BundleException, IOException {
    framework.start();
    BundleContext context = framework.getBundleContext();
    context.addFrameworkListener(Container::report);
    List<Bundle> bundles = new ArrayList<>();
    for (Path jar : board.bundles()) {
      bundles.add(context.installBundle("reference:" + jar.toUri()));
    }
    // Settings go in as soon as Config Admin runs, so that no component starts without its own.
    boolean configured = false;
    for (Bundle bundle : bundles) {
      bundle.start();
      configured = configured || configure(context);
    }
    checkComponents(context);
  }

  public List<Bundle> bundles() {
    return List.of(framework.getBundleContext().getBundles());
  }

  /** Stops the bundles, the last started first, and waits a bounded time for them. */
  public void stop() throws BundleException, InterruptedException {
    framework.stop();
    if (framework.waitForStop(STOP_LIMIT.toMillis()).getType() == FrameworkEvent.WAIT_TIMEDOUT) {
      LOG.warn("some bundles did not stop within {} s", STOP_LIMIT.toSeconds());
    }
  }

  void awaitStop() throws InterruptedException {
    framework.waitForStop(0);
  }

  private boolean configure(BundleContext context) throws IOException {
    ServiceReference<ConfigurationAdmin> reference =
        context.getServiceReference(ConfigurationAdmin.class);
    if (reference == null) {
      return false;
    }
    ConfigurationAdmin admin = context.getService(reference);
    for (var pid : board.settings().byPid().entrySet()) {
      admin.getConfiguration(pid.getKey(), "?").update(FrameworkUtil.asDictionary(pid.getValue()));
    }
    return true;
  }

  private static void checkComponents(BundleContext context) throws BundleException {
    var runtime = context.getServiceReference(ServiceComponentRuntime.class);
    Components components = new Components(context.getService(runtime));
    List<String> failures = components.failures();
    if (!failures.isEmpty()) {
      throw new BundleException(String.join("; ", failures));
    }
    for (String pid : components.unconfigured()) {
      LOG.warn("{} stays idle until board.json has settings for it", pid);
    }
  }

  private static void report(FrameworkEvent event) {
    if (event.getType() == FrameworkEvent.ERROR) {
      LOG.error("{} failed", event.getBundle().getSymbolicName(), event.getThrowable());
    }
  }
}
