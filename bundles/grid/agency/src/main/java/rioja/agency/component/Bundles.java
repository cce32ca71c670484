package rioja.agency.component;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.agency.Library;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Store;
import rioja.grid.agent.Agent;
import rioja.grid.core.AgentJar;
import rioja.grid.core.Code;
import rioja.grid.core.Keys;
import rioja.grid.jobs.AgentInfo;
import rioja.platform.Board;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Trust;

/** Fetches agents by their digest, installs them live, and removes them when they are unused. */
final class Bundles implements Library, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Bundles.class);
  private static final String LOCATION = "rioja-agent:";

  private static final class Installed {
    final Bundle bundle;
    final Agent agent;
    int loans;
    long idleSinceMillis;

    Installed(Bundle bundle, Agent agent) {
      this.bundle = bundle;
      this.agent = agent;
    }
  }

  private final BundleContext context;
  private final Board board;
  private final Store store;
  private final RecordFormat format;
  private final LongSupplier clock;
  private final Map<String, Installed> installed = new HashMap<>();
  private boolean closed;

  Bundles(
      BundleContext context, Board board, Store store, RecordFormat format, LongSupplier clock) {
    this.context = context;
    this.board = board;
    this.store = store;
    this.format = format;
    this.clock = clock;
  }

  @Override
  public synchronized Loan borrow(AgentInfo info) {
    // Nobody would remove what a late errand installs.
    if (closed) {
      throw new RefusedException(Reason.UNAVAILABLE, board.name() + " is stopping");
    }
    Installed lent = installed.computeIfAbsent(info.digest(), digest -> install(info));
    lent.loans++;
    return new Loan() {
      @Override
      public Agent agent() {
        return lent.agent;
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
    Bundle bundle = null;
    try {
      bundle =
          context.installBundle(LOCATION + info.digest(), new ByteArrayInputStream(fetch(info)));
      String type = requireNonNull(bundle.getHeaders().get(Agent.CLASS_HEADER)).strip();
      Agent agent = bundle.loadClass(type).asSubclass(Agent.class).getConstructor().newInstance();
      LOG.info("Installed the agent {} {}", info.name(), info.version());
      return new Installed(bundle, agent);
    } catch (BundleException | ReflectiveOperationException | ClassCastException | LinkageError e) {
      Optional.ofNullable(bundle).ifPresent(Bundles::uninstall);
      throw new RefusedException(
          Reason.CONFLICT,
          "the agent %s cannot be loaded: %s"
              .formatted(info.name(), requireNonNullElse(e.getCause(), e)));
    }
  }

  /**
   * Whoever can write to etcd must not be able to run code, so the signature is checked here too.
   */
  private byte[] fetch(AgentInfo info) {
    byte[] jar =
        store
            .get(Keys.CODE + info.digest())
            .flatMap(entry -> format.read(entry.value(), Code.class))
            .flatMap(code -> code.jar().load(store))
            .orElseThrow(
                () ->
                    new RefusedException(Reason.CONFLICT, "etcd lacks the code of " + info.name()));
    Trust trust =
        board
            .credentials()
            .map(Credentials::trust)
            .orElseThrow(
                () ->
                    new RefusedException(
                        Reason.CONFLICT,
                        board.name() + " has no credentials, and so trusts no agent"));
    if (!AgentJar.verify(jar, trust).equals(info)) {
      throw new RefusedException(Reason.CONFLICT, "the stored code is not that of " + info.name());
    }
    return jar;
  }

  private static void uninstall(Bundle bundle) {
    try {
      bundle.uninstall();
    } catch (BundleException | IllegalStateException e) {
      LOG.warn("Cannot remove {}: {}", bundle.getSymbolicName(), e.getMessage());
    }
  }
}
