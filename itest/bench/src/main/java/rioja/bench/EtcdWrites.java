package rioja.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;
import rioja.lab.host.LabException;

/**
 * What etcd itself has counted.
 *
 * @param transactions those that wrote anything
 * @param keys put or deleted
 * @param bytes in the keys and values that were put
 */
record EtcdWrites(long transactions, long keys, long bytes) {
  private static final int PATIENCE_MILLIS = 30_000;

  static EtcdWrites at(URI member) {
    try {
      URLConnection call = member.resolve("/metrics").toURL().openConnection(Proxy.NO_PROXY);
      call.setReadTimeout(PATIENCE_MILLIS);
      try (InputStream text = call.getInputStream()) {
        List<String> lines = new String(text.readAllBytes(), UTF_8).lines().toList();
        return new EtcdWrites(
            value(lines, "etcd_debugging_mvcc_current_revision"),
            value(lines, "etcd_mvcc_put_total") + value(lines, "etcd_mvcc_delete_total"),
            value(lines, "etcd_debugging_mvcc_total_put_size_in_bytes"));
      }
    } catch (IOException e) {
      throw new LabException("etcd at " + member + " does not answer: " + e.getMessage(), e);
    }
  }

  EtcdWrites since(EtcdWrites earlier) {
    return new EtcdWrites(
        transactions - earlier.transactions, keys - earlier.keys, bytes - earlier.bytes);
  }

  private static long value(List<String> lines, String metric) {
    return lines.stream()
        .filter(line -> line.startsWith(metric + " "))
        .map(line -> (long) Double.parseDouble(line.substring(metric.length())))
        .findFirst()
        .orElseThrow(() -> new LabException("this etcd does not report " + metric));
  }
}
