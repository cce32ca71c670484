package rioja.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.List;
import rioja.http.documents.Problem.Kind;

/** Reads the boards' addresses from etcd's JSON gateway. */
final class EtcdAddresses {
  private static final List<String> PREFIXES = List.of("/CNMS/", "/BOX/");

  private EtcdAddresses() {}

  /** Those of the CNMS instances and then of all controllers, from the first member to answer. */
  static List<URI> read(List<URI> members, Https https) {
    List<String> failures = new ArrayList<>();
    for (URI member : members) {
      try {
        List<URI> found = new ArrayList<>();
        for (String prefix : PREFIXES) {
          values(member, https, prefix)
              .forEach(text -> BoardClient.address(text, member).ifPresent(found::add));
        }
        if (!found.isEmpty()) {
          return found;
        }
        failures.add(member + " lists no board's address");
      } catch (IOException e) {
        failures.add("%s does not answer (%s)".formatted(member, e.getMessage()));
      }
    }
    throw Kind.SILENT.because(
        "etcd at " + String.join("; ", failures) + "; name a board with --api");
  }

  private static List<String> values(URI member, Https https, String prefix) throws IOException {
    byte[] first = prefix.getBytes(UTF_8);
    byte[] end = first.clone();
    end[end.length - 1]++;
    URLConnection call = https.open(member.resolve("/v3/kv/range"));
    call.setConnectTimeout((int) BoardClient.PROBE_PATIENCE.toMillis());
    call.setReadTimeout((int) BoardClient.PROBE_PATIENCE.toMillis());
    call.setDoOutput(true);
    Wire.JSON.writeValue(
        call.getOutputStream(),
        Wire.JSON.createObjectNode().put("key", first).put("range_end", end));
    List<String> values = new ArrayList<>();
    for (JsonNode value : Wire.JSON.readTree(call.getInputStream()).findValues("value")) {
      values.add(new String(value.binaryValue(), UTF_8));
    }
    return values;
  }
}
