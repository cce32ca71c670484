package rioja.mport.linux;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.MportUnavailableException;
import rioja.platform.Subscription;

/** The thread that hands events to listeners. It waits for an adapter that is absent. */
final class EventPump implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EventPump.class);

  /** How soon the thread notices that it should stop, or that the adapter has gone or come. */
  private static final Duration PATIENCE = Duration.ofMillis(200);

  private final Supplier<DeviceFile> opener;
  private final Map<Object, Consumer<MportEvent>> listeners = new ConcurrentHashMap<>();
  private final CountDownLatch stop = new CountDownLatch(1);
  private final Thread thread = new Thread(this::run, "rioja-mport-linux");

  private @Nullable EventFeed feed;
  private String lastComplaint = "";

  EventPump(Supplier<DeviceFile> opener) {
    this.opener = opener;
  }

  /** If the adapter is there, no event that comes after this returns is missed. */
  void start() {
    connect();
    thread.setDaemon(true);
    thread.start();
  }

  Subscription listen(Consumer<MportEvent> listener) {
    Object key = new Object();
    listeners.put(key, listener);
    return () -> listeners.remove(key);
  }

  @Override
  public void close() {
    stop.countDown();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try {
      while (stop.getCount() > 0) {
        if (feed != null) {
          pump(feed);
        } else if (!stop.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
          connect();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      disconnect();
    }
  }

  private void pump(EventFeed from) {
    try {
      from.next(PATIENCE).ifPresent(this::deliver);
    } catch (MportUnavailableException e) {
      complain(String.valueOf(e.getMessage()));
      disconnect();
    }
  }

  private void deliver(MportEvent event) {
    for (Consumer<MportEvent> listener : listeners.values()) {
      try {
        listener.accept(event);
      } catch (RuntimeException e) {
        complain("a listener failed with " + e);
      }
    }
  }

  private void connect() {
    try {
      feed = new EventFeed(opener.get());
      lastComplaint = "";
    } catch (MportUnavailableException e) {
      complain(String.valueOf(e.getMessage()));
    }
  }

  private void disconnect() {
    if (feed != null) {
      feed.close();
      feed = null;
    }
  }

  private void complain(String problem) {
    if (!problem.equals(lastComplaint)) {
      lastComplaint = problem;
      LOG.warn("RapidIO events are being lost: {}", lastComplaint);
    }
  }
}
