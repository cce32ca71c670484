package rioja.cli.coordination;

import java.util.concurrent.CompletableFuture;

/** Reports SIGINT, SIGTERM or SIGHUP, and keeps the JVM alive after one until it is closed. */
final class StopSignal implements AutoCloseable {
  private final CompletableFuture<Boolean> received = new CompletableFuture<>();
  private final CompletableFuture<Boolean> handled = new CompletableFuture<>();
  private final Thread hook = new Thread(this::holdBack, "rioja-stop");

  StopSignal() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  CompletableFuture<?> received() {
    return received;
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      handled.complete(true);
    }
  }

  private void holdBack() {
    received.complete(true);
    handled.join();
  }
}
