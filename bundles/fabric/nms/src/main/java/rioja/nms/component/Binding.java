package rioja.nms.component;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import rioja.platform.Subscription;

/** Holds a service that comes and goes, with the subscription to it. */
final class Binding<T> {
  private record Bound<T>(T service, Subscription subscription) {}

  private final AtomicReference<@Nullable Bound<T>> bound = new AtomicReference<>();

  Optional<T> get() {
    return Optional.ofNullable(bound.get()).map(Bound::service);
  }

  /** A replacement is bound before its predecessor is unbound. */
  void bind(T service, Subscription subscription) {
    Bound<T> replaced = bound.getAndSet(new Bound<>(service, subscription));
    if (replaced != null) {
      replaced.subscription().close();
    }
  }

  void unbind(T service) {
    Bound<T> current = bound.get();
    if (current != null
        && current.service().equals(service)
        && bound.compareAndSet(current, null)) {
      current.subscription().close();
    }
  }
}
