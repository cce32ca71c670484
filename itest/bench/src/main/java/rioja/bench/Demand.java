package rioja.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import rioja.fabric.DeviceName;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;

/** Random requests for networks among the payload endpoints of dual stars. */
final class Demand {
  /** With these sizes, about twice what the fibres of torus16 could carry if all were full. */
  static final int NETWORKS = 300;

  private static final int FEWEST_MEMBERS = 2;
  private static final int MOST_MEMBERS = 4;
  private static final List<Bandwidth> RATES =
      Stream.of("100Mbps", "250Mbps", "500Mbps", "1Gbps").map(Bandwidth::parse).toList();

  private Demand() {}

  /** In the order of their arrival. Each choice is uniform. */
  static List<NetworkSpec> of(int chassis, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<NetworkSpec> requests = new ArrayList<>();
    for (int i = 0; i < NETWORKS; i++) {
      int size = random.nextInt(FEWEST_MEMBERS, MOST_MEMBERS + 1);
      requests.add(
          new NetworkSpec(
              new NetworkName("n" + i),
              Stream.generate(() -> endpoint(chassis, random)).distinct().limit(size).toList(),
              RATES.get(random.nextInt(RATES.size())),
              NetworkSpec.DEFAULT_PRIORITY,
              false));
    }
    return requests;
  }

  /** What all members together may send, in bits a second. */
  static long volume(List<NetworkSpec> networks) {
    return networks.stream()
        .mapToLong(each -> each.members().size() * each.bandwidth().bitsPerSecond())
        .sum();
  }

  private static DeviceName endpoint(int chassis, SplittableRandom random) {
    return new DeviceName(
        "c%d/s%d/ep%d"
            .formatted(
                random.nextInt(chassis),
                random.nextInt(DualStars.SLOTS),
                random.nextInt(DualStars.ENDPOINTS_PER_SLOT)));
  }
}
