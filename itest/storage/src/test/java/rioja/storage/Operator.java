package rioja.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import rioja.cluster.store.LeaseId;
import rioja.lab.host.Loopback;

/** Does through etcd's JSON gateway what an operator would do with etcdctl. */
record Operator(int port) {
  private static final ObjectMapper JSON = new ObjectMapper();

  void put(String key, String value) {
    post("kv/put", Map.of("key", encode(key), "value", encode(value)));
  }

  void delete(String key) {
    post("kv/deleterange", Map.of("key", encode(key)));
  }

  /** The keys and values under a prefix that ends in a slash. */
  SortedMap<String, String> list(String prefix) {
    SortedMap<String, String> found = new TreeMap<>();
    range(prefix).forEach(kv -> found.put(decode(kv.path("key")), decode(kv.path("value"))));
    return found;
  }

  List<String> writtenAfter(long revision, String prefix) {
    return range(prefix)
        .valueStream()
        .filter(kv -> kv.path("mod_revision").asLong() > revision)
        .map(kv -> decode(kv.path("key")))
        .toList();
  }

  /** How often a key was written since it was created. */
  long writes(String key) {
    return post("kv/range", Map.of("key", encode(key))).at("/kvs/0/version").asLong();
  }

  long revision() {
    return post("kv/range", Map.of("key", encode("/"))).at("/header/revision").asLong();
  }

  void compact() {
    post("kv/compaction", Map.of("revision", revision(), "physical", true));
  }

  void revoke(LeaseId lease) {
    post("lease/revoke", Map.of("ID", Long.toString(lease.value())));
  }

  void revokeAll() {
    post("lease/leases", Map.of())
        .path("leases")
        .forEach(lease -> revoke(new LeaseId(lease.path("ID").asLong())));
  }

  /** Turns authentication on, with one user who may use only Rioja's two prefixes. */
  void requirePassword(String user, String password) {
    for (String name : List.of("root", user)) {
      post("auth/user/add", Map.of("name", name, "password", password));
      post("auth/role/add", Map.of("name", name));
      post("auth/user/grant", Map.of("user", name, "role", name));
    }
    for (String prefix : List.of("/rioja/", "/BOX/")) {
      var rights = Map.of("permType", "READWRITE", "key", encode(prefix), "range_end", end(prefix));
      post("auth/role/grant", Map.of("name", user, "perm", rights));
    }
    post("auth/enable", Map.of());
  }

  /** Raises or lifts the alarm under which a full etcd takes no writes. */
  void setFull(boolean full) {
    post(
        "maintenance/alarm",
        Map.of("action", full ? "ACTIVATE" : "DEACTIVATE", "alarm", "NOSPACE", "memberID", 1));
  }

  long metric(String name) {
    return send("/metrics", new byte[0])
        .lines()
        .filter(line -> line.startsWith(name))
        .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  long watches() {
    return metric("etcd_debugging_mvcc_watcher_total");
  }

  private JsonNode range(String prefix) {
    return post("kv/range", Map.of("key", encode(prefix), "range_end", end(prefix))).path("kvs");
  }

  private JsonNode post(String call, Map<String, ?> request) {
    try {
      return JSON.readTree(send("/v3/" + call, JSON.writeValueAsBytes(request)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String send(String path, byte[] body) {
    try {
      var http =
          (HttpURLConnection)
              Loopback.url(port).resolve(path).toURL().openConnection(Proxy.NO_PROXY);
      http.setReadTimeout(30_000);
      http.setRequestProperty("Connection", "close");
      if (body.length > 0) {
        http.setDoOutput(true);
        http.getOutputStream().write(body);
      }
      try (InputStream reply = http.getInputStream()) {
        return new String(reply.readAllBytes(), UTF_8);
      }
    } catch (IOException e) {
      throw new AssertionError("etcd did not serve " + path, e);
    }
  }

  private static String end(String prefix) {
    return encode(prefix.substring(0, prefix.length() - 1) + "0");
  }

  private static String encode(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  private static String decode(JsonNode base64) {
    return new String(Base64.getDecoder().decode(base64.asText()), UTF_8);
  }
}
