package rioja.store;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The threads of one store. All jetcd code runs on threads that this bundle owns and ends: the
 * libraries leave thread-local values behind, which on a foreign thread would pin the old class
 * loader after an update.
 */
final class StoreThreads {
  private static final Logger LOG = LoggerFactory.getLogger(StoreThreads.class);
  private static final ClassLoader LOADER = StoreThreads.class.getClassLoader();
  private static final long STOP_SECONDS = 10;

  private final ExecutorService keeper =
      Executors.newSingleThreadExecutor(named("rioja-store-keeper", LOADER));
  private final ScheduledThreadPoolExecutor client =
      new ScheduledThreadPoolExecutor(1, named("rioja-store-client", LOADER));

  // A signal takes one thread at most, so the number of listeners bounds this pool.
  private final ExecutorService listeners =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          5,
          SECONDS,
          new SynchronousQueue<>(),
          named("rioja-store-listener", ClassLoader.getPlatformClassLoader()),
          new ThreadPoolExecutor.DiscardPolicy());

  StoreThreads() {
    client.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
  }

  /** Runs the loop that connects, probes and renews, until {@link #stop} interrupts it. */
  void keep(Runnable loop) {
    keeper.execute(loop);
  }

  /** Where jetcd is called and calls back. Nothing may wait on it. */
  ScheduledExecutorService client() {
    return client;
  }

  /** Like {@link #client}, for the clean-up that must still run while the store stops. */
  void finish(Runnable work) {
    try {
      client.execute(work);
    } catch (RejectedExecutionException stopped) {
      if (isOurs(Thread.currentThread())) {
        work.run();
      }
    }
  }

  Signal signal(Runnable listener) {
    return new Signal(listeners, listener);
  }

  void stop() {
    keeper.shutdownNow();
    join(keeper);
    client.shutdown();
    join(client);
    listeners.shutdownNow();
    join(listeners);
  }

  /**
   * Closing a client only starts its shutdown. Its threads still have classes to load, which fails
   * once the bundle is refreshed and leaves them running for ever.
   */
  static void awaitLibraryThreads() {
    long deadline = System.nanoTime() + SECONDS.toNanos(STOP_SECONDS);
    while (Thread.getAllStackTraces().keySet().stream().anyMatch(StoreThreads::isOurs)) {
      if (System.nanoTime() - deadline > 0) {
        LOG.warn("The etcd client's threads are still running");
        return;
      }
      LockSupport.parkNanos(20_000_000);
    }
  }

  private static void join(ExecutorService pool) {
    try {
      if (!pool.awaitTermination(STOP_SECONDS, SECONDS)) {
        LOG.warn("A store thread is still running");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean isOurs(Thread thread) {
    return LOADER.equals(thread.getContextClassLoader())
        || LOADER.equals(thread.getClass().getClassLoader());
  }

  private static ThreadFactory named(String name, ClassLoader context) {
    return work -> {
      Thread thread = new Thread(work, name);
      // Library threads inherit this, which is how isOurs finds them.
      thread.setContextClassLoader(context);
      return thread;
    };
  }
}
