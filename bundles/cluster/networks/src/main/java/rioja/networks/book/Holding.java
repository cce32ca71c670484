package rioja.networks.book;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rioja.cluster.network.NetworkState;

/** A part, with its share in each of its books. */
public record Holding(Part part, Map<BookId, Share> shares) {
  public Holding {
    shares = Collections.unmodifiableMap(new LinkedHashMap<>(shares));
  }

  public List<NetworkState.Reservation> links() {
    return shares.values().stream().flatMap(share -> share.links().stream()).toList();
  }
}
