package rioja.networks.book;

import static java.util.Objects.requireNonNull;

import java.util.List;
import rioja.cluster.network.NetworkState;
import rioja.fabric.network.Overlay;
import rioja.fabric.network.Pins;

/**
 * What a network holds in one chassis. It repeats the part, so that a chassis's copy of its book
 * can refill an emptied etcd.
 */
public record Share(Part part, List<Pins> pins, List<NetworkState.Reservation> links) {
  public Share {
    requireNonNull(part);
    pins = List.copyOf(pins);
    links = List.copyOf(links);
  }

  public Overlay.Layer layer() {
    return new Overlay.Layer(part.spec(), pins);
  }
}
