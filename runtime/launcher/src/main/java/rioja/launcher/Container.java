package rioja.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.felix.framework.FrameworkFactory;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.launcher.api.Flash;
import rioja.launcher.api.Pulse;

/** A board's Felix, with its bundles and settings. */
public final class Container {
  private static final Logger LOG = LoggerFactory.getLogger(Container.class);
  private static final Duration STOP_LIMIT = Duration.ofSeconds(20);

  /** What the launcher itself uses, and so shares with the bundles. */
  public static final String SHARED_PACKAGES =
      "rioja.launcher.api;version=1.0.0,"
          + "org.slf4j;org.slf4j.event;org.slf4j.helpers;org.slf4j.spi;version=2.0.20,"
          + "org.osgi.service.cm;version=1.6.1,"
          + "org.osgi.service.component;org.osgi.service.component.propertytypes;version=1.5.1,"
          + "org.osgi.service.component.runtime;org.osgi.service.component.runtime.dto;version=1.5,"
          + "org.osgi.util.function;version=1.2,org.osgi.util.promise;version=1.3";

  private final Setup setup;
  private final Framework framework;

  public Container(Setup setup) {
    this(setup, Map.of());
  }

  /** A container whose framework has further properties. */
  public Container(Setup setup, Map<String, String> more) {
    this.setup = setup;
    Map<String, String> properties = new HashMap<>(more);
    properties.put(Constants.FRAMEWORK_STORAGE, storageFor(setup.cache()).toString());
    properties.put(
        Constants.FRAMEWORK_STORAGE_CLEAN, Constants.FRAMEWORK_STORAGE_CLEAN_ONFIRSTINIT);
    properties.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, SHARED_PACKAGES);
    // Jobs keep their agent's code, and a new agent may bear the old one's name and version.
    properties.put(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE);
    // The bundle is here as a library. Its own server would listen on every interface.
    properties.put("org.apache.felix.http.require.config", "true");
    framework = new FrameworkFactory().newFramework(properties);
  }

  /** Returns once every bundle is active, and fails if one of their components cannot start. */
  public void start() throws BundleException, IOException, InterruptedException {
    start(open());
  }

  void start(Bundles bundles) throws BundleException, IOException, InterruptedException {
    bundles.become(setup, step -> {});
    requireNoFailure();
    components()
        .unconfigured()
        .forEach(pid -> LOG.warn("{} stays idle until board.json has settings for it", pid));
  }

  /** Starts the framework with nothing in it. */
  Bundles open() throws BundleException {
    framework.start();
    context().addFrameworkListener(Container::report);
    return new Bundles(context());
  }

  BundleContext context() {
    return framework.getBundleContext();
  }

  Components components() {
    return new Components(
        context().getService(context().getServiceReference(ServiceComponentRuntime.class)));
  }

  /** Those that are offered now, each released at once so that its bundle can go. */
  List<Pulse> pulses() {
    BundleContext context = context();
    List<Pulse> found = new ArrayList<>();
    try {
      for (ServiceReference<Pulse> reference : context.getServiceReferences(Pulse.class, null)) {
        Optional.ofNullable(context.getService(reference)).ifPresent(found::add);
        context.ungetService(reference);
      }
    } catch (InvalidSyntaxException e) {
      throw new IllegalStateException("there is no filter", e);
    }
    return found;
  }

  void requireNoFailure() throws BundleException {
    List<String> failures = components().failures();
    if (!failures.isEmpty()) {
      throw new BundleException(String.join("; ", failures));
    }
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

  /** A board whose data partition is full or read-only must still start. */
  private static Path storageFor(Path cache) {
    try {
      Flash.DEVICE.delete(cache);
      if (Files.createDirectories(cache).toFile().getUsableSpace() >= Flash.LEAST_FREE_BYTES) {
        return cache;
      }
    } catch (IOException e) {
      LOG.warn("cannot write {}: {}", cache, e.getMessage());
    }
    return Path.of(System.getProperty("java.io.tmpdir"), "rioja-" + ProcessHandle.current().pid());
  }

  private static void report(FrameworkEvent event) {
    if (event.getType() == FrameworkEvent.ERROR) {
      LOG.error("{} failed", event.getBundle().getSymbolicName(), event.getThrowable());
    }
  }
}
