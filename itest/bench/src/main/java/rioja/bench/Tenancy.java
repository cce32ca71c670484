package rioja.bench;

import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import rioja.client.RiojaClient;
import rioja.cluster.network.NetworkState.Tier;
import rioja.fabric.DeviceName;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.host.Patience;

/** Creates and deletes networks in a lab of three regions. Each has a member in {@code c0}. */
final class Tenancy {
  static final int CLIENTS = 4;

  private static final String SITE = "networks.yaml";
  private static final int ENDPOINTS = 16;
  private static final Bandwidth RATE = Bandwidth.parse("1Mbps");
  private static final double NANOS_PER_MILLI = 1e6;

  private final RiojaClient region;
  private final SplittableRandom random = new SplittableRandom(1);
  private int named;

  Tenancy(Lab lab) {
    region = lab.client();
  }

  static LabPlan plan() throws IOException {
    return Sites.plan(SITE);
  }

  /** A new network of three members. */
  NetworkSpec draw(Tier tier) {
    List<Integer> chassis =
        switch (tier) {
          case CHASSIS -> List.of(0, 0, 0);
          case REGION -> List.of(0, 1, random.nextInt(2));
          case FEDERATION -> List.of(0, 2, 3);
        };
    List<Integer> endpoints =
        random.ints(0, ENDPOINTS).distinct().limit(chassis.size()).boxed().toList();
    return new NetworkSpec(
        new NetworkName("n" + named++),
        IntStream.range(0, chassis.size())
            .mapToObj(i -> new DeviceName("c" + chassis.get(i) + "/ep" + endpoints.get(i)))
            .toList(),
        RATE,
        NetworkSpec.DEFAULT_PRIORITY,
        false);
  }

  /** Has all clients create these, and gives the creations a second. */
  double createAll(List<NetworkSpec> networks) {
    long start = System.nanoTime();
    share(networks, network -> region.networks().create(network, false));
    return networks.size() * 1000 / millisSince(start);
  }

  void deleteAll(List<NetworkSpec> networks) {
    share(networks, network -> region.networks().delete(network.name(), false));
  }

  /** Times one creation, and deletes the network again. */
  double millisToCreate(Tier tier) {
    NetworkSpec network = draw(tier);
    long start = System.nanoTime();
    region.networks().create(network, false);
    double millis = millisSince(start);
    region.networks().delete(network.name(), false);
    return millis;
  }

  /** Waits until earlier changes leave no work behind, and counts the networks. */
  int settle() {
    region.settle(Patience.LIMIT);
    return region.networks().list().size();
  }

  private static void share(List<NetworkSpec> networks, Consumer<NetworkSpec> change) {
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      networks.stream()
          .map(each -> CompletableFuture.runAsync(() -> change.accept(each), clients))
          .toList()
          .forEach(CompletableFuture::join);
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    } finally {
      clients.shutdownNow();
    }
  }

  private static double millisSince(long nanos) {
    return (System.nanoTime() - nanos) / NANOS_PER_MILLI;
  }
}
