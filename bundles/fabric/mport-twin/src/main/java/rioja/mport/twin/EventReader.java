package rioja.mport.twin;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.MportUnavailableException;
import rioja.platform.Subscription;

/** Waits for events on a line of its own, so that transactions never queue behind the wait. */
final class EventReader {
  private static final Logger LOG = LoggerFactory.getLogger(EventReader.class);
  private static final long RETRY_MILLIS = 100;

  private final Line line;
  private final List<Consumer<MportEvent>> listeners = new CopyOnWriteArrayList<>();
  private final Thread thread = new Thread(this::run, "rioja-mport-twin-events");
  private String lastTrouble = "";

  EventReader(TwinAddress twin) {
    line = new Line(twin);
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  void stop() throws InterruptedException {
    thread.interrupt();
    line.close();
    thread.join();
  }

  Subscription listen(Consumer<MportEvent> listener) {
    // A wrapper of its own, so that closing never removes another subscription of the listener.
    Consumer<MportEvent> subscribed = event -> tell(listener, event);
    listeners.add(subscribed);
    return () -> listeners.remove(subscribed);
  }

  private void run() {
    try {
      while (!thread.isInterrupted()) {
        if (!deliverNext()) {
          Thread.sleep(RETRY_MILLIS);
        }
      }
    } catch (InterruptedException stopped) {
      thread.interrupt();
    }
  }

  /** Returns whether the twin answered. */
  private boolean deliverNext() {
    try {
      line.exchange(Request.of(Request.Op.NEXT_EVENT, 0))
          .event()
          .ifPresent(event -> listeners.forEach(listener -> listener.accept(event)));
      return true;
    } catch (MportUnavailableException e) {
      if (!thread.isInterrupted() && isNews(e)) {
        LOG.warn("No events: {}", e.getMessage());
      }
      return false;
    }
  }

  private void tell(Consumer<MportEvent> listener, MportEvent event) {
    try {
      listener.accept(event);
    } catch (RuntimeException e) {
      if (isNews(e)) {
        LOG.error("A listener failed on {}", event, e);
      }
    }
  }

  private boolean isNews(RuntimeException trouble) {
    String before = lastTrouble;
    lastTrouble = trouble.toString();
    return !lastTrouble.equals(before);
  }
}
