package rioja.networks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.records.Alarm;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.site.Site;
import rioja.networks.book.Part;
import rioja.platform.RefusedException;

/**
 * Brings the networks up to what the site file declares. The region of the first member does it.
 */
final class Declarations {
  private static final long RETRY_MILLIS = 5000;

  private record Setback(Order order, String why, long retryAtMillis) {}

  private final Surroundings surroundings;
  private final Map<NetworkName, Setback> setbacks = new ConcurrentHashMap<>();

  Declarations(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  /**
   * What is left to do: deletions first, since they make room, and then by priority.
   *
   * @param ours whether this builder answers for a network
   */
  List<Order> orders(Site site, List<Part> parts, Predicate<NetworkSpec> ours) {
    Map<NetworkName, Part> stored =
        parts.stream().collect(Collectors.toMap(Part::name, part -> part));
    List<NetworkSpec> declared =
        site.networks().stream().filter(ours).sorted(NetworkSpec.BY_PRIORITY).toList();
    Set<NetworkName> names = declared.stream().map(NetworkSpec::name).collect(Collectors.toSet());
    List<Order> orders = new ArrayList<>();
    parts.stream()
        .filter(part -> part.declared() && ours.test(part.spec()) && !names.contains(part.name()))
        .forEach(part -> orders.add(Order.undeclare(part.name())));
    for (NetworkSpec spec : declared) {
      Part part = stored.get(spec.name());
      if (part == null || !part.declared() || !part.spec().equals(spec)) {
        orders.add(Order.declare(spec, part != null));
      }
    }
    Set<Order> open = Set.copyOf(orders);
    setbacks.values().removeIf(setback -> !open.contains(setback.order()));
    return orders;
  }

  /** Tries an order, unless it was refused a moment ago. */
  void pursue(Order order, Consumer<Order> builder) {
    Setback last = setbacks.get(order.name());
    if (last == null || surroundings.nowMillis() >= last.retryAtMillis()) {
      try {
        builder.accept(order);
        setbacks.remove(order.name());
      } catch (RefusedException | NoAnswerException refusal) {
        setbacks.put(
            order.name(),
            new Setback(
                order,
                String.valueOf(refusal.getMessage()),
                surroundings.nowMillis() + RETRY_MILLIS));
      }
    }
  }

  /** Has every order tried at the next chance. */
  void hasten() {
    setbacks.replaceAll(
        (name, setback) -> new Setback(setback.order(), setback.why(), Long.MIN_VALUE));
  }

  void forget() {
    setbacks.clear();
  }

  Optional<String> obstacle(NetworkName name) {
    return Optional.ofNullable(setbacks.get(name)).map(Setback::why);
  }

  Stream<Alarm> alarms() {
    return new TreeMap<>(setbacks)
        .values().stream()
            .map(
                each ->
                    new Alarm(
                        "network-refused",
                        each.order().name().text(),
                        "it is not as the site file says: " + each.why()));
  }
}
