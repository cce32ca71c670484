package rioja.routing.core.region;

import java.util.Arrays;

/**
 * A priority queue of trails by cost that allocates nothing, since a plan makes a million searches.
 */
final class Frontier {
  private long[] costs = new long[64];
  private int[] trails = new int[64];
  private int size;

  void clear() {
    size = 0;
  }

  boolean isEmpty() {
    return size == 0;
  }

  long leastCost() {
    return costs[0];
  }

  void add(long cost, int trail) {
    if (size == costs.length) {
      costs = Arrays.copyOf(costs, 2 * size);
      trails = Arrays.copyOf(trails, 2 * size);
    }
    int hole = size++;
    // Of equals the newest comes first, so a search goes deep before it goes wide.
    while (hole > 0 && costs[(hole - 1) / 2] >= cost) {
      move((hole - 1) / 2, hole);
      hole = (hole - 1) / 2;
    }
    costs[hole] = cost;
    trails[hole] = trail;
  }

  int removeCheapest() {
    int cheapest = trails[0];
    size--;
    int hole = 0;
    for (int child = 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size && costs[child + 1] < costs[child]) {
        child++;
      }
      if (costs[child] >= costs[size]) {
        break;
      }
      move(child, hole);
      hole = child;
    }
    move(size, hole);
    return cheapest;
  }

  private void move(int from, int to) {
    costs[to] = costs[from];
    trails[to] = trails[from];
  }
}
