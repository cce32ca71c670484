package rioja.launcher;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.launcher.Difference.Resident;
import rioja.launcher.api.Installer.Change.Action;

/** Brings a framework's bundles and settings to a setup, from nothing or from another. */
final class Bundles {
  /** Hears of each step before it is taken, and can break the work off. */
  interface Progress {
    void next(String step) throws InterruptedException;
  }

  private static final Logger LOG = LoggerFactory.getLogger(Bundles.class);

  private final BundleContext context;
  private final Map<String, Resident> residents =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private long links;

  Bundles(BundleContext context) {
    this.context = context;
  }

  /** In the order in which they started. */
  Map<String, Resident> residents() {
    synchronized (residents) {
      return new LinkedHashMap<>(residents);
    }
  }

  /**
   * Returns once every bundle is active. Those that the difference does not name are left alone.
   */
  void become(Setup target, Progress progress)
      throws BundleException, IOException, InterruptedException {
    Map<String, Resident> before = residents();
    if (!before.isEmpty()) {
      retire(before, new Difference(before, target), target, progress);
    }
    for (Path jar : target.bundles()) {
      String name = Setup.nameOf(jar);
      Resident kept = residents.get(name);
      Resident resident =
          kept != null
              ? kept
              : new Resident(
                  context.installBundle("reference:" + pin(jar, target).toUri()), target.release());
      synchronized (residents) {
        residents.remove(name);
        residents.put(name, resident);
      }
    }
    // Settings go in as soon as Config Admin runs, so that no component starts without its own.
    boolean configured = configure(target.settings());
    for (Map.Entry<String, Resident> each : residents().entrySet()) {
      progress.next("starting " + each.getKey());
      each.getValue().bundle().start();
      configured = configured || configure(target.settings());
    }
  }

  private void retire(
      Map<String, Resident> before, Difference difference, Setup target, Progress progress)
      throws BundleException, IOException, InterruptedException {
    List<String> affected =
        new ArrayList<>(
            before.keySet().stream().filter(name -> difference.of(name).isPresent()).toList());
    Collections.reverse(affected);
    List<Bundle> stale = new ArrayList<>();
    for (String name : affected) {
      progress.next("stopping " + name);
      Bundle bundle = Objects.requireNonNull(before.get(name)).bundle();
      try {
        bundle.stop();
      } catch (BundleException e) {
        // It has stopped all the same. Failing here would make a faulty bundle impossible to
        // replace.
        LOG.warn("{} did not stop cleanly", name, e);
      }
      stale.add(bundle);
    }
    for (String name : affected) {
      if (difference.of(name).orElseThrow() != Action.RESTART) {
        Bundle bundle = Objects.requireNonNull(residents.remove(name)).bundle();
        Path file = Path.of(URI.create(bundle.getLocation().substring("reference:".length())));
        bundle.uninstall();
        if (file.startsWith(target.cache())) {
          Files.delete(file);
        }
      }
    }
    progress.next("refreshing the bundles");
    CountDownLatch refreshed = new CountDownLatch(1);
    context
        .getBundle()
        .adapt(FrameworkWiring.class)
        .refreshBundles(stale, event -> refreshed.countDown());
    refreshed.await();
  }

  /** A bundle may outlast its slot's content, so it runs from a link of its own. */
  private Path pin(Path jar, Setup target) {
    if (!jar.startsWith(target.cache().resolveSibling("slots"))) {
      return jar;
    }
    try {
      Path folder = Files.createDirectories(target.cache().resolve("links"));
      return Files.createLink(folder.resolve(++links + "-" + jar.getFileName()), jar);
    } catch (IOException e) {
      // With no room for a link there is none to write the slot again, either.
      LOG.warn("{} runs from its slot: {}", jar.getFileName(), e.getMessage());
      return jar;
    }
  }

  private boolean configure(Settings settings) throws IOException {
    ServiceReference<ConfigurationAdmin> reference =
        context.getServiceReference(ConfigurationAdmin.class);
    if (reference == null) {
      return false;
    }
    ConfigurationAdmin admin = context.getService(reference);
    for (var pid : settings.byPid().entrySet()) {
      admin
          .getConfiguration(pid.getKey(), "?")
          .updateIfDifferent(FrameworkUtil.asDictionary(pid.getValue()));
    }
    try {
      for (Configuration held :
          Objects.requireNonNullElse(admin.listConfigurations(null), new Configuration[0])) {
        if (!settings.byPid().containsKey(held.getPid())) {
          held.delete();
        }
      }
    } catch (InvalidSyntaxException e) {
      throw new IllegalStateException("there is no filter", e);
    }
    return true;
  }
}
