package rioja.routing.core.region;

import java.util.BitSet;

/** A growing set of turns that never holds a cycle, and an order in which they all lead forward. */
public final class Dependencies {
  private final Graph graph;
  private final Order order;
  private final BitSet held;

  /** Turns known to close a cycle. They go on doing so, since the set only grows. */
  private final BitSet refused;

  /** What each channel waits on, stored from its first turn's number on. */
  private final int[] onward;

  private final int[] onwardCount;
  private final int[] seenAt;
  private final int[] soughtAt;
  private final int[] pending;
  private int visit;

  /** No turns yet. The order will stray from {@code preferred} only as turns demand. */
  public Dependencies(Graph graph, Order preferred) {
    this.graph = graph;
    order = new Order(preferred);
    held = new BitSet(graph.turns());
    refused = new BitSet(graph.turns());
    onward = new int[graph.firstTurn(graph.channels())];
    onwardCount = new int[graph.channels()];
    seenAt = new int[graph.channels()];
    soughtAt = new int[graph.inlets()];
    pending = new int[graph.channels()];
  }

  /** The order, which changes as turns are added. */
  public Order order() {
    return order;
  }

  public int[] turns() {
    return held.stream().toArray();
  }

  /** Adds each turn in sequence, but for those that would close a cycle. */
  public Dependencies addEach(int[] turns) {
    for (int turn : turns) {
      add(graph.inletOf(turn), graph.exitOf(turn));
    }
    return this;
  }

  /** Adds a turn unless it would close a cycle. Returns whether routes may now take it. */
  public boolean add(int inlet, int exit) {
    if (holds(inlet, exit)) {
      return true;
    }
    if (!isSafe(inlet, exit)) {
      return false;
    }
    if (order.rank(exit) < order.rank(inlet)) {
      moveSeenBehind(inlet, order.rank(exit));
    }
    held.set(graph.turn(inlet, exit));
    onward[graph.firstTurn(inlet) + onwardCount[inlet]++] = exit;
    return true;
  }

  /** Adds all turns of a path, or none if they would close a cycle. */
  boolean addPath(int[] path) {
    for (int hop = 1; hop < path.length; hop++) {
      if (leadsBack(path, hop)) {
        return false;
      }
    }
    for (int hop = 1; hop < path.length; hop++) {
      add(path[hop - 1], path[hop]);
    }
    return true;
  }

  /**
   * Whether a channel of a path waits on an earlier one, as one must if the path closes a cycle.
   */
  boolean leadsBack(int[] path, int hop) {
    int limit = -1;
    visit++;
    for (int earlier = 0; earlier < hop; earlier++) {
      limit = Math.max(limit, order.rank(path[earlier]));
      soughtAt[path[earlier]] = visit;
    }
    return order.rank(path[hop]) < limit && findsSought(path[hop], limit);
  }

  /** Whether a turn adds no dependency. One from an endpoint never does. */
  boolean holds(int inlet, int exit) {
    return inlet >= graph.channels() || held.get(graph.turn(inlet, exit));
  }

  /** Whether turns lead from one channel to another. */
  boolean waitsOn(int channel, int other) {
    return order.rank(channel) < order.rank(other) && leadsTo(channel, other);
  }

  boolean isSafe(int inlet, int exit) {
    if (order.permits(inlet, exit)) {
      return true;
    }
    int turn = graph.turn(inlet, exit);
    if (exit == Graph.reverse(inlet) || refused.get(turn) || leadsTo(exit, inlet)) {
      refused.set(turn);
      return false;
    }
    return true;
  }

  private boolean leadsTo(int start, int goal) {
    soughtAt[goal] = ++visit;
    return findsSought(start, order.rank(goal));
  }

  /** Marks as seen what {@code start} waits on, as far as a place in the order. */
  private boolean findsSought(int start, int limit) {
    int size = 0;
    seenAt[start] = visit;
    pending[size++] = start;
    while (size > 0) {
      int channel = pending[--size];
      int first = graph.firstTurn(channel);
      for (int i = first; i < first + onwardCount[channel]; i++) {
        int next = onward[i];
        if (soughtAt[next] == visit) {
          return true;
        }
        if (seenAt[next] != visit && order.rank(next) < limit) {
          seenAt[next] = visit;
          pending[size++] = next;
        }
      }
    }
    return false;
  }

  private void moveSeenBehind(int channel, int firstPlace) {
    int lastPlace = order.rank(channel);
    int moved = 0;
    for (int place = firstPlace; place <= lastPlace; place++) {
      int each = order.channelAt(place);
      if (seenAt[each] == visit) {
        pending[moved++] = each;
      } else {
        order.put(each, place - moved);
      }
    }
    for (int i = 0; i < moved; i++) {
      order.put(pending[i], lastPlace - moved + 1 + i);
    }
  }
}
