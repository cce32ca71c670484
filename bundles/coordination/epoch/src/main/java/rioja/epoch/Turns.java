package rioja.epoch;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.LockName;
import rioja.coordination.lock.Locks;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;
import rioja.coordination.provider.MutexProvider;
import rioja.platform.Json;

/** A provider's mutex for one epoch: what it was asked for, and what it has given. */
final class Turns implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Turns.class);

  /** A mutex remembers every name until the epoch ends. */
  private static final int MOST_NAMES = 4 * Locks.MOST_CLAIMS;

  /** A mapper lives with its type, so that its caches pin no provider that was replaced. */
  private static final ClassValue<ObjectMapper> MAPPERS =
      new ClassValue<>() {
        @Override
        protected ObjectMapper computeValue(Class<?> type) {
          return Json.newMapper();
        }
      };

  /** Each lock that was ever asked for, with its latest fencing number here. */
  private final Map<LockName, Fence> latest = new HashMap<>();

  private final Set<LockName> asked = new HashSet<>();
  private final Map<LockName, Fence> entered = new TreeMap<>();
  private @Nullable Mutex<?> mutex;
  private boolean spent;

  static JsonNode encode(Record message) {
    return MAPPERS.get(message.getClass()).valueToTree(message);
  }

  void start(MutexProvider provider, Circle circle) {
    guarded(() -> mutex = provider.start(circle));
  }

  /** Asks for the lock if need be, and gives its fencing number once this region has it. */
  Optional<Fence> seek(LockName lock) {
    if (asked.add(lock)) {
      latest.putIfAbsent(lock, new Fence(0));
      spent |= latest.size() > MOST_NAMES;
      call(open -> open.ask(lock));
    }
    return Optional.ofNullable(entered.get(lock));
  }

  /** Fails a mutex that has lost its count, as when its store is restored. */
  void enter(LockName lock, Fence fence) {
    Fence last = requireNonNull(latest.get(lock), "the lock was never asked for");
    if (fence.compareTo(last) <= 0) {
      throw new IllegalStateException(
          "%s got the fencing number %s after %s".formatted(lock, fence, last));
    }
    latest.put(lock, fence);
    entered.put(lock, fence);
    spent |= fence.count() > Fence.HIGHEST_COUNT / 2;
  }

  List<LockName> entered() {
    return List.copyOf(entered.keySet());
  }

  List<LockName> tokens() {
    List<LockName> here = new ArrayList<>();
    call(open -> here.addAll(open.tokens()));
    return here;
  }

  void leave(LockName lock) {
    if (entered.remove(lock) != null) {
      asked.remove(lock);
      call(open -> open.leave(lock));
    }
  }

  /** Says whether the message could be read. If not, the mutex may wait for it for ever. */
  boolean deliver(RegionName sender, JsonNode body) {
    Mutex<?> open = mutex;
    try {
      return open == null || deliver(open, sender, body);
    } catch (RuntimeException | LinkageError failure) {
      fail(failure);
      return true;
    }
  }

  void tick() {
    call(Mutex::tick);
  }

  /** Whether it takes a new epoch to go on. */
  boolean spent() {
    return spent;
  }

  @Override
  public void close() {
    call(Mutex::close);
    mutex = null;
  }

  private <M> boolean deliver(Mutex<M> open, RegionName sender, JsonNode body) {
    Optional<M> message = decode(body, open.messageType());
    spent |= message.isEmpty();
    message.ifPresent(read -> open.receive(sender, read));
    return message.isPresent();
  }

  private static <M> Optional<M> decode(JsonNode body, Class<M> type) {
    try {
      return Optional.ofNullable(MAPPERS.get(type).treeToValue(body, type));
    } catch (JsonProcessingException malformed) {
      return Optional.empty();
    }
  }

  private void call(Consumer<Mutex<?>> work) {
    Mutex<?> open = mutex;
    if (open != null) {
      guarded(() -> work.accept(open));
    }
  }

  private void guarded(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | LinkageError failure) {
      fail(failure);
    }
  }

  /** A provider that fails, or whose bundle has just gone, costs an epoch but no held lock. */
  private void fail(Throwable failure) {
    if (!spent) {
      LOG.warn("The mutex failed, and starts again in a new epoch", failure);
    }
    spent = true;
  }
}
