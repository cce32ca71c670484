package rioja.launcher;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import rioja.launcher.api.HealthCheck;
import rioja.launcher.api.Installer.Probation;

/** One attempt to run a setup, on a thread of its own, since a bundle may never return. */
final class Trial {
  /**
   * Why a trial failed.
   *
   * @param stuck whether the thread is still inside a bundle, so that only a new JVM can clean up
   * @param inOldCode whether it hung in a bundle that was to go
   */
  record Failure(String cause, boolean stuck, boolean inOldCode) {
    Failure(String cause) {
      this(cause, false, false);
    }
  }

  private static final long LOOK_MILLIS = 50;
  private static final long UNWINDING_MILLIS = 5000;

  private final Container container;
  private final Bundles bundles;
  private final Probation probation;
  private volatile String step = "starting";
  private volatile boolean over;

  /** The bundles that had working components before. */
  private Set<String> expected = Set.of();

  Trial(Container container, Bundles bundles, Probation probation) {
    this.container = container;
    this.bundles = bundles;
    this.probation = probation;
  }

  /** Passes once the board has been healthy for a while. */
  Optional<Failure> prove(Setup setup) throws InterruptedException {
    return run(setup, true);
  }

  /** Passes once the bundles have started. What else is wrong with the board is not their fault. */
  Optional<Failure> restore(Setup setup) throws InterruptedException {
    return run(setup, false);
  }

  private Optional<Failure> run(Setup setup, boolean judged) throws InterruptedException {
    FutureTask<Optional<Failure>> work =
        new FutureTask<>(
            () -> {
              Set<String> working =
                  bundles.residents().isEmpty() ? Set.of() : container.components().providers();
              bundles.become(setup, this::next);
              container.requireNoFailure();
              if (judged) {
                expected = working;
                awaitHealth();
              }
              return Optional.empty();
            });
    Thread thread = new Thread(work, "rioja-trial");
    thread.start();
    try {
      return work.get(probation.limitMillis() + probation.steadyMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      return Optional.of(new Failure(Launcher.causes(Objects.requireNonNullElse(e.getCause(), e))));
    } catch (TimeoutException e) {
      String cause = "after %d s it was still %s".formatted(probation.limitMillis() / 1000, step);
      over = true;
      thread.interrupt();
      thread.join(UNWINDING_MILLIS);
      return Optional.of(new Failure(cause, thread.isAlive(), step.startsWith("stopping")));
    }
  }

  private void awaitHealth() throws BundleException, InterruptedException, InvalidSyntaxException {
    next("checking its health");
    Optional<String> complaint = complaint();
    do {
      while (complaint.isPresent()) {
        next("unhealthy: " + complaint.get());
        Thread.sleep(LOOK_MILLIS);
        complaint = complaint();
      }
      if (probation.steadyMillis() > 0) {
        Thread.sleep(probation.steadyMillis());
        complaint = complaint();
      }
    } while (complaint.isPresent());
  }

  private Optional<String> complaint()
      throws BundleException, InterruptedException, InvalidSyntaxException {
    List<String> unusable = container.components().unusable(container.context());
    container.requireNoFailure(); // It knows the cause, where there was an exception.
    if (!unusable.isEmpty()) {
      throw new BundleException(String.join("; ", unusable));
    }
    List<String> unsatisfied = container.components().unsatisfied();
    if (!unsatisfied.isEmpty()) {
      return Optional.of(String.join("; ", unsatisfied));
    }
    Set<String> working = container.components().providers();
    Optional<String> idle =
        container.bundles().stream()
            .map(Bundle::getSymbolicName)
            .filter(name -> expected.contains(name) && !working.contains(name))
            .findFirst();
    return idle.isPresent()
        ? Optional.of(idle.get() + " no longer has a working component")
        : verdictOfChecks();
  }

  private Optional<String> verdictOfChecks() throws InterruptedException, InvalidSyntaxException {
    BundleContext context = container.context();
    Optional<String> complaint = Optional.of("no bundle offers a health check");
    for (ServiceReference<HealthCheck> reference :
        context.getServiceReferences(HealthCheck.class, null)) {
      HealthCheck check = context.getService(reference);
      try {
        complaint = check == null ? Optional.of("a health check has gone") : check.complaint();
      } finally {
        context.ungetService(reference);
      }
      if (complaint.isPresent()) {
        break;
      }
    }
    return complaint;
  }

  private void next(String description) throws InterruptedException {
    if (over) {
      throw new InterruptedException();
    }
    step = description;
  }
}
