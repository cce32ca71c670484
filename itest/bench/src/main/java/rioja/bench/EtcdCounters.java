package rioja.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;
import java.util.stream.Stream;
import rioja.lab.host.LabException;

/** One reading of an etcd member's {@code /metrics}. */
record EtcdCounters(List<String> lines) {
  private static final int PATIENCE_MILLIS = 30_000;

  static EtcdCounters at(URI member) {
    try {
      URLConnection call = member.resolve("/metrics").toURL().openConnection(Proxy.NO_PROXY);
      call.setReadTimeout(PATIENCE_MILLIS);
      try (InputStream text = call.getInputStream()) {
        return new EtcdCounters(new String(text.readAllBytes(), UTF_8).lines().toList());
      }
    } catch (IOException e) {
      throw new LabException("etcd at " + member + " does not answer: " + e.getMessage(), e);
    }
  }

  /** Adds up the series of a metric that have all these labels, each as {@code name="value"}. */
  long sum(String metric, String... labels) {
    return lines.stream()
        .filter(line -> line.startsWith(metric + " ") || line.startsWith(metric + "{"))
        .filter(line -> Stream.of(labels).allMatch(line::contains))
        .map(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .reduce(Long::sum)
        .orElseThrow(() -> new LabException("this etcd does not report " + metric));
  }
}
