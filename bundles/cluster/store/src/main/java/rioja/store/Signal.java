package rioja.store;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a listener away from the caller's thread. Raises during a run merge into one more run. */
final class Signal {
  private static final Logger LOG = LoggerFactory.getLogger(Signal.class);

  private final Executor executor;
  private final Runnable listener;
  private final AtomicInteger raised = new AtomicInteger();
  private volatile boolean closed;
  private boolean failing;

  Signal(Executor executor, Runnable listener) {
    this.executor = executor;
    this.listener = listener;
  }

  void raise() {
    if (raised.getAndIncrement() == 0) {
      executor.execute(this::deliver);
    }
  }

  void close() {
    closed = true;
  }

  private void deliver() {
    for (int seen = raised.get(); seen > 0 && !closed; seen = raised.addAndGet(-seen)) {
      try {
        listener.run();
        failing = false;
      } catch (RuntimeException e) {
        if (!failing) {
          LOG.warn("A store listener failed", e);
        }
        failing = true;
      }
    }
  }
}
