package rioja.transport;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The threads of one transport. It takes none from gRPC's shared pools, which would outlive this
 * bundle, and runs gRPC on no foreign thread, where thread-local values would.
 */
final class Threads implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Threads.class);
  private static final long IDLE_SECONDS = 10;
  private static final long STOP_SECONDS = 5;

  /** Moves the bytes. */
  final EventLoopGroup network =
      new MultiThreadIoEventLoopGroup(1, named("rioja-transport-io"), NioIoHandler.newFactory());

  /** Starts and ends calls, and keeps their deadlines. Nothing may wait on it. */
  final ScheduledThreadPoolExecutor calls =
      new ScheduledThreadPoolExecutor(
          2, named("rioja-transport-call"), new ThreadPoolExecutor.DiscardPolicy());

  /** Runs what may wait. {@link Switchboard} bounds how much that is. */
  final ExecutorService workers =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          SECONDS,
          new SynchronousQueue<>(),
          named("rioja-transport-worker"),
          new ThreadPoolExecutor.DiscardPolicy());

  Threads() {
    calls.setRemoveOnCancelPolicy(true);
    calls.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    // A thread keeps the classes on the stack that made it, so no caller may be the one.
    calls.prestartAllCoreThreads();
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Each pool is joined.
  public void close() {
    workers.shutdownNow();
    join(workers);
    network.shutdownGracefully(0, STOP_SECONDS, SECONDS);
    join(network);
    calls.shutdown();
    join(calls);
  }

  private static void join(ExecutorService pool) {
    try {
      if (!pool.awaitTermination(STOP_SECONDS, SECONDS)) {
        LOG.warn("A transport thread is still running");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static ThreadFactory named(String name) {
    ThreadFactory netty = new DefaultThreadFactory(name);
    return work -> {
      Thread thread = netty.newThread(work);
      // Else it would keep the loader of whichever bundle made the first call.
      thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
      return thread;
    };
  }
}
