package rioja.ring;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A good tour of many stops. Pairs of legs are exchanged while that pays. Then two stretches of the
 * tour swap places, which no such exchange undoes, and the outcome is kept unless it is worse.
 */
final class LocalSearch {
  private static final int STARTS = 5;
  private static final int KICKS = 10_000;
  private static final int NEIGHBOURS = 16;
  private static final int LONGEST_STRETCH = 30;

  /** A smaller gain may be a rounding error, and taking those could go on for ever. */
  private static final double LEAST_GAIN = 1e-12;

  private final double[][] costs;
  private final int stops;
  private final int[][] nearest;
  private final int[] tour;
  private final int[] places;
  private final Queue<Integer> unsettled = new ArrayDeque<>();

  /** Seeded alike everywhere, so that one graph always gives one ring. */
  private final Random random = new Random(0);

  private LocalSearch(double[][] costs) {
    this.costs = costs;
    stops = costs.length;
    tour = IntStream.range(0, stops).toArray();
    places = tour.clone();
    nearest = new int[stops][];
    Arrays.setAll(nearest, this::nearestTo);
  }

  static int[] tour(double[][] costs) {
    LocalSearch search = new LocalSearch(costs);
    return IntStream.range(0, STARTS)
        .mapToObj(start -> search.fromRandomTour())
        .min(Comparator.comparingDouble(search::cost))
        .orElseThrow();
  }

  private int[] fromRandomTour() {
    for (int place = 1; place < stops; place++) {
      swap(place, random.nextInt(place + 1));
    }
    Arrays.stream(tour).forEach(unsettled::add);
    settle();
    int[] best = tour.clone();
    for (int kicks = 0; kicks < KICKS; kicks++) {
      kick();
      settle();
      if (cost(tour) <= cost(best)) {
        best = tour.clone();
      } else {
        for (int place = 0; place < stops; place++) {
          put(place, best[place]);
        }
      }
    }
    return best;
  }

  private void kick() {
    int longest = Math.min(LONGEST_STRETCH, stops / 3);
    int start = random.nextInt(stops);
    int first = 1 + random.nextInt(longest);
    int second = 1 + random.nextInt(longest);
    for (int seam : new int[] {start, start + first, start + first + second}) {
      unsettled.add(at(seam - 1));
      unsettled.add(at(seam));
    }
    reverse(start, first);
    reverse(start + first, second);
    reverse(start, first + second);
  }

  private void settle() {
    while (!unsettled.isEmpty()) {
      int stop = unsettled.remove();
      if (exchange(stop, 1) || exchange(stop, -1)) {
        unsettled.add(stop);
      }
    }
  }

  /** Replaces the legs a-b and c-d by a-c and b-d, for the first near c with which that pays. */
  private boolean exchange(int a, int direction) {
    int b = at(places[a] + direction);
    for (int c : nearest[a]) {
      int d = at(places[c] + direction);
      if (costs[a][c] + costs[b][d] < (costs[a][b] + costs[c][d]) * (1 - LEAST_GAIN)) {
        int from = places[direction > 0 ? b : c];
        int to = places[direction > 0 ? c : b];
        reverse(from, Math.floorMod(to - from, stops) + 1);
        unsettled.add(b);
        unsettled.add(c);
        unsettled.add(d);
        return true;
      }
    }
    return false;
  }

  private void reverse(int start, int length) {
    for (int i = 0; i < length / 2; i++) {
      swap((start + i) % stops, (start + length - 1 - i) % stops);
    }
  }

  private void swap(int place, int other) {
    int stop = tour[place];
    put(place, tour[other]);
    put(other, stop);
  }

  private void put(int place, int stop) {
    tour[place] = stop;
    places[stop] = place;
  }

  private int at(int place) {
    return tour[Math.floorMod(place, stops)];
  }

  private double cost(int[] order) {
    double sum = costs[order[stops - 1]][order[0]];
    for (int place = 1; place < stops; place++) {
      sum += costs[order[place - 1]][order[place]];
    }
    return sum;
  }

  private int[] nearestTo(int stop) {
    return IntStream.range(0, stops)
        .filter(other -> other != stop)
        .boxed()
        .sorted(Comparator.comparingDouble(other -> costs[stop][other]))
        .limit(NEIGHBOURS)
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
