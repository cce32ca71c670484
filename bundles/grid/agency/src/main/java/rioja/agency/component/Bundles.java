package rioja.agency.component;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.agency.Library;
import rioja.grid.agent.Agent;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.AgentName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Fetches agents by their digest, installs them live, and removes them when they are unused. */
final class Bundles implements Library, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Bundles.class);
  private static final String LOCATION = "rioja-agent:";

  private static final class Installed {
    final Bundle bundle;
    int loans;
    long idleSinceMillis;
    private final AgentName name;
    private @Nullable Agent agent;

    Installed(Bundle bundle, AgentName name) {
      this.bundle = bundle;
      this.name = name;
    }

    /** The agent's code may hang, so it runs under no lock but its own. */
    synchronized Agent agent() {
      try {
        if (agent == null) {
          String type = requireNonNull(bundle.getHeaders().get(Agent.CLASS_HEADER)).strip();
          agent = bundle.loadClass(type).asSubclass(Agent.class).getConstructor().newInstance();
        }
        return agent;
      } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
        throw unloadable(name, e);
      }
    }
  }

  private final BundleContext context;
  private final Function<AgentInfo, byte[]> fetch;
  private final LongSupplier clock;
  private final Map<String, Installed> installed = new HashMap<>();
  private boolean closed;

  Bundles(BundleContext context, Function<AgentInfo, byte[]> fetch, LongSupplier clock) {
    this.context = context;
    this.fetch = fetch;
    this.clock = clock;
  }

  @Override
  public synchronized Loan borrow(AgentInfo info) {
    // Nobody would remove what a late errand installs.
    if (closed) {
      throw new RefusedException(Reason.UNAVAILABLE, "the agency is stopping");
    }
    Installed lent = installed.computeIfAbsent(info.digest(), digest -> install(info));
    lent.loans++;
    return new Loan() {
      @Override
      public Agent agent() {
        return lent.agent();
      }

      @Override
      public void close() {
        giveBack(lent);
      }
    };
  }

  synchronized void removeUnused(long idleMillis) {
    for (String digest : List.copyOf(installed.keySet())) {
      Installed each = requireNonNull(installed.get(digest));
      if (each.loans == 0 && clock.getAsLong() - each.idleSinceMillis >= idleMillis) {
        installed.remove(digest);
        uninstall(each.bundle);
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    installed.values().forEach(each -> uninstall(each.bundle));
    installed.clear();
  }

  private synchronized void giveBack(Installed lent) {
    lent.loans--;
    lent.idleSinceMillis = clock.getAsLong();
  }

  /** The bundle is resolved but never started, so it runs only when it is called. */
  private Installed install(AgentInfo info) {
    try {
      Bundle bundle =
          context.installBundle(
              LOCATION + info.digest(), new ByteArrayInputStream(fetch.apply(info)));
      LOG.info("Installed the agent {} {}", info.name(), info.version());
      return new Installed(bundle, info.name());
    } catch (BundleException e) {
      throw unloadable(info.name(), e);
    }
  }

  private static RefusedException unloadable(AgentName name, Throwable failure) {
    return new RefusedException(
        Reason.CONFLICT,
        "the agent %s cannot be loaded: %s"
            .formatted(name, requireNonNullElse(failure.getCause(), failure)));
  }

  private static void uninstall(Bundle bundle) {
    try {
      bundle.uninstall();
    } catch (BundleException | IllegalStateException e) {
      LOG.warn("Cannot remove {}: {}", bundle.getSymbolicName(), e.getMessage());
    }
  }
}
