package rioja.simulation.network;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** What may befall a builder just before or after one of its writes or calls. */
final class Hazards {
  private static final class Trap {
    final Predicate<Node> victim;
    final BiConsumer<Node, String> action;
    int steps;

    Trap(int steps, Predicate<Node> victim, BiConsumer<Node, String> action) {
      this.steps = steps;
      this.victim = victim;
      this.action = action;
    }
  }

  private final List<Trap> traps = new ArrayList<>();

  /** Lets so many steps of the victims pass. The action is told of the next one. */
  void arm(int steps, Predicate<Node> victim, BiConsumer<Node, String> action) {
    traps.add(new Trap(steps, victim, action));
  }

  void disarm() {
    traps.clear();
  }

  void meet(Node node, String step) {
    node.strands().requireAlive();
    List<Trap> sprung = new ArrayList<>();
    for (Trap trap : traps) {
      if (trap.victim.test(node) && trap.steps-- <= 0) {
        sprung.add(trap);
      }
    }
    traps.removeAll(sprung);
    sprung.forEach(trap -> trap.action.accept(node, step));
    node.strands().requireAlive();
  }
}
