package rioja.cli.network;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import rioja.cluster.network.LinkCapacity;
import rioja.cluster.network.NetworkChange;
import rioja.cluster.network.NetworkState;
import rioja.cluster.network.NetworkState.State;
import rioja.cluster.network.NetworkState.Tier;
import rioja.cluster.network.Networks;
import rioja.cluster.region.RegionName;
import rioja.fabric.LinkMode;
import rioja.fabric.PortRef;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Networks in memory, each of which crosses one link of 8Gbps. */
final class FakeNetworks implements Networks {
  private static final LinkMode MODE = new LinkMode(2, 5);
  private static final PortRef FROM = PortRef.parse("c0/ep0:0");
  private static final PortRef TO = PortRef.parse("c0/sw0:1");

  final Map<NetworkName, NetworkState> held = new ConcurrentSkipListMap<>();
  final AtomicInteger changes = new AtomicInteger();

  /** Changes and waits end only once this has. */
  volatile CompletableFuture<Void> turn = completedFuture(null);

  /** Holds a network that no command made. Regions make its tier the federation. */
  void plant(NetworkSpec spec, String trouble, boolean declared, String... regions) {
    State state = trouble == null ? State.ACTIVE : State.DEGRADED;
    held.put(spec.name(), state(spec, state, trouble, declared, regions));
  }

  @Override
  public CompletableFuture<NetworkState> create(NetworkSpec spec, boolean dryRun) {
    return change(
        () -> {
          if (held.containsKey(spec.name())) {
            throw new RefusedException(Reason.BAD_INPUT, spec.name() + " exists");
          }
          return store(spec, dryRun);
        });
  }

  @Override
  public CompletableFuture<NetworkState> update(
      NetworkName name, NetworkChange change, boolean dryRun) {
    return change(() -> store(change.applyTo(find(name).spec()), dryRun));
  }

  @Override
  public CompletableFuture<NetworkState> delete(NetworkName name, boolean dryRun) {
    return change(() -> dryRun ? find(name) : held.remove(find(name).name()));
  }

  @Override
  public CompletableFuture<List<NetworkState>> list() {
    return completedFuture(List.copyOf(held.values()));
  }

  @Override
  public CompletableFuture<NetworkState> show(NetworkName name) {
    return completedFuture(name).thenApply(this::find);
  }

  @Override
  public CompletableFuture<List<LinkCapacity>> capacity() {
    Bandwidth total = Bandwidth.of(MODE);
    long used = held.values().stream().mapToLong(each -> each.bandwidth().bitsPerSecond()).sum();
    Bandwidth free = new Bandwidth(total.bitsPerSecond() - used);
    return completedFuture(
        List.of(
            new LinkCapacity(FROM, TO, MODE, total, new Bandwidth(used), free, held.size()),
            new LinkCapacity(
                PortRef.parse("c0/sw0:2"),
                PortRef.parse("c0/ep1:0"),
                MODE,
                total,
                Bandwidth.NONE,
                total,
                0)));
  }

  @Override
  public CompletableFuture<Void> settle() {
    return turn.copy();
  }

  private CompletableFuture<NetworkState> change(Supplier<NetworkState> work) {
    changes.incrementAndGet();
    return turn.thenApply(any -> work.get());
  }

  private NetworkState store(NetworkSpec spec, boolean dryRun) {
    if (spec.bandwidth().compareTo(Bandwidth.of(MODE)) > 0) {
      throw new RefusedException(Reason.CONFLICT, "at most 8Gbps fits");
    }
    if (dryRun) {
      return state(spec, State.PLANNED, null, false);
    }
    plant(spec, null, false);
    return find(spec.name());
  }

  private NetworkState find(NetworkName name) {
    if (!held.containsKey(name)) {
      throw new RefusedException(Reason.NOT_FOUND, "there is no network " + name);
    }
    return held.get(name);
  }

  private static NetworkState state(
      NetworkSpec spec, State state, String trouble, boolean declared, String... regions) {
    return new NetworkState(
        spec.name(),
        spec.members(),
        spec.bandwidth(),
        spec.priority(),
        spec.isolated(),
        regions.length == 0 ? Tier.CHASSIS : Tier.FEDERATION,
        state,
        trouble,
        declared,
        Stream.of(regions).map(RegionName::new).toList(),
        List.of(new NetworkState.Reservation(FROM, TO, spec.bandwidth())));
  }
}
