package rioja.bench;

import java.util.List;

/** One or more measurements of the same thing. */
record Samples(List<Double> sorted) {
  Samples {
    sorted = sorted.stream().sorted().toList();
  }

  double median() {
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  double mean() {
    return sorted.stream().mapToDouble(each -> each).average().orElseThrow();
  }

  /** The standard deviation of the measurements themselves, not of their mean. */
  double deviation() {
    double mean = mean();
    return Math.sqrt(
        sorted.stream().mapToDouble(each -> Math.pow(each - mean, 2)).average().orElseThrow());
  }

  double min() {
    return sorted.get(0);
  }

  double max() {
    return sorted.get(sorted.size() - 1);
  }
}
