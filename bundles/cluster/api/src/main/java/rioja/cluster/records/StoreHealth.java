package rioja.cluster.records;

import java.util.List;

/** Where this board looks for etcd, and whether it answers. */
public record StoreHealth(List<String> endpoints, boolean reachable) {
  public StoreHealth {
    endpoints = List.copyOf(endpoints);
  }
}
