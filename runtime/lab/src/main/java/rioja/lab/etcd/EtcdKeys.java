package rioja.lab.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.List;
import rioja.client.Https;
import rioja.lab.host.LabException;
import rioja.platform.Json;

/** Looks into etcd through its JSON gateway, with none of the boards' code between. */
public final class EtcdKeys {
  private static final int PATIENCE_MILLIS = 10_000;

  /** A key and its value. */
  public record Entry(String key, String value) {}

  private EtcdKeys() {}

  /** The keys that begin with {@code prefix}, in order. */
  public static List<Entry> list(URI member, Https https, String prefix) {
    ObjectMapper json = Json.newMapper();
    byte[] first = prefix.isEmpty() ? new byte[1] : prefix.getBytes(UTF_8);
    byte[] end = first.clone();
    if (!prefix.isEmpty()) {
      end[end.length - 1]++; // No byte of UTF-8 is 0xFF, so this never carries.
    }
    try {
      URLConnection call = https.open(member.resolve("/v3/kv/range"));
      call.setReadTimeout(PATIENCE_MILLIS);
      call.setDoOutput(true);
      json.writeValue(
          call.getOutputStream(), json.createObjectNode().put("key", first).put("range_end", end));
      List<Entry> entries = new ArrayList<>();
      for (JsonNode pair : json.readTree(call.getInputStream()).path("kvs")) {
        entries.add(new Entry(text(pair, "key"), text(pair, "value")));
      }
      return entries;
    } catch (IOException e) {
      throw new LabException("etcd at " + member + " does not answer: " + e.getMessage(), e);
    }
  }

  private static String text(JsonNode pair, String field) throws IOException {
    return pair.has(field) ? new String(pair.get(field).binaryValue(), UTF_8) : "";
  }
}
