package rioja.cnms.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import rioja.fabric.PortRef;

/** Which links wait for which. A link is named, in one direction, by the port that sends on it. */
public final class Dependencies {
  private final Map<PortRef, Integer> numbers = new HashMap<>();
  private final List<PortRef> links = new ArrayList<>();
  private final List<List<Integer>> waitsFor = new ArrayList<>();

  public void add(PortRef from, PortRef to) {
    List<Integer> next = waitsFor.get(number(from));
    Integer target = number(to);
    if (!next.contains(target)) {
      next.add(target);
    }
  }

  /** Adds a dependency unless it would close a cycle, and says whether it did. */
  boolean addIfSafe(PortRef from, PortRef to) {
    boolean safe = !from.equals(to) && !behind(to).test(from);
    if (safe) {
      add(from, to);
    }
    return safe;
  }

  /** The links for which one waits, directly or not. */
  Predicate<PortRef> behind(PortRef from) {
    BitSet seen = new BitSet();
    Deque<Integer> open = new ArrayDeque<>(List.of(number(from)));
    while (!open.isEmpty()) {
      for (Integer next : waitsFor.get(open.pop())) {
        if (!seen.get(next)) {
          seen.set(next);
          open.push(next);
        }
      }
    }
    return link -> seen.get(number(link));
  }

  /** Cycles that share no link, at least one if there is any. */
  public List<List<PortRef>> cycles() {
    List<List<PortRef>> cycles = new ArrayList<>();
    BitSet done = new BitSet();
    for (int start = 0; start < links.size(); start = done.nextClearBit(start)) {
      search(start, done).ifPresent(cycles::add);
    }
    return cycles;
  }

  /** Goes depth first until it meets its own trail. */
  private Optional<List<PortRef>> search(int start, BitSet done) {
    List<Integer> trail = new ArrayList<>(List.of(start));
    BitSet entered = new BitSet();
    while (!trail.isEmpty()) {
      int at = trail.get(trail.size() - 1);
      entered.set(at);
      Optional<Integer> next = waitsFor.get(at).stream().filter(n -> !done.get(n)).findFirst();
      if (next.isEmpty()) {
        done.set(trail.remove(trail.size() - 1));
      } else if (entered.get(next.get())) {
        List<Integer> cycle = trail.subList(trail.indexOf(next.get()), trail.size());
        cycle.forEach(done::set);
        return Optional.of(cycle.stream().map(links::get).toList());
      } else {
        trail.add(next.get());
      }
    }
    return Optional.empty();
  }

  private int number(PortRef link) {
    return numbers.computeIfAbsent(
        link,
        added -> {
          links.add(added);
          waitsFor.add(new ArrayList<>());
          return links.size() - 1;
        });
  }
}
