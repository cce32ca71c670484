package rioja.records;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.platform.Subscription;

/** Those who asked to hear of something. One that fails does not keep it from the others. */
final class Listeners<T> {
  private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

  private record Listener<T>(Consumer<T> consumer, AtomicBoolean failureLogged) {}

  private final List<Listener<T>> listeners = new CopyOnWriteArrayList<>();

  Subscription add(Consumer<T> consumer) {
    var listener = new Listener<>(consumer, new AtomicBoolean());
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  void tell(T news) {
    for (Listener<T> listener : listeners) {
      try {
        listener.consumer().accept(news);
      } catch (RuntimeException e) {
        if (!listener.failureLogged().getAndSet(true)) {
          LOG.warn("A listener failed", e);
        }
      }
    }
  }
}
