package rioja.fabric.network;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * What the logical networks need of one chassis. It lies over the ordinary routes, which show again
 * wherever it is taken away.
 *
 * @param networks by priority
 * @param retired what is no longer wanted, but may still be in the switches
 */
public record Overlay(List<Layer> networks, List<Layer> retired) {
  public static final Overlay NONE = new Overlay(List.of(), List.of());

  /** One network's part. */
  public record Layer(NetworkSpec spec, List<Pins> pins) {
    public Layer {
      requireNonNull(spec);
      pins = List.copyOf(pins);
    }
  }

  public Overlay {
    networks = List.copyOf(networks);
    retired = List.copyOf(retired);
  }
}
