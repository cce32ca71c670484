package rioja.bench;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import rioja.board.LocalBoard;
import rioja.cluster.records.Alarm;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.region.RegionName;
import rioja.cluster.store.Guard;
import rioja.coordination.federation.Federation;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.ProviderName;
import rioja.coordination.provider.RingBuilder;
import rioja.epoch.component.EpochService;
import rioja.epoch.component.Herald;
import rioja.epoch.component.Services;
import rioja.epoch.component.VoteShelf;
import rioja.lab.host.Loopback;
import rioja.lab.host.Patience;
import rioja.lab.hub.LabFiles;
import rioja.mutex.etcd.EtcdProvider;
import rioja.mutex.quorum.QuorumProvider;
import rioja.mutex.token.TokenProvider;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;
import rioja.quorum.BestQuorums;
import rioja.ring.CheapestRing;
import rioja.store.EtcdStore;
import rioja.store.StoreSettings;
import rioja.transport.Transport;

/**
 * One region's root server: the services that a board would wire together for its locks, and one
 * client. It is always its region's active CNMS.
 */
final class Root implements Contender, AutoCloseable {
  private static final LockName LOCK = new LockName("bench");

  /** Leaves out {@code spansClusters}: these regions do share one etcd. */
  private record Shared(MutexProvider provider) implements MutexProvider {
    @Override
    public ProviderName name() {
      return provider.name();
    }

    @Override
    public Mutex<?> start(Circle circle) {
      return provider.start(circle);
    }
  }

  private record Log(RegionName self) implements Herald {
    @Override
    public void record(String kind, RegionName region, String message) {
      System.err.println(self + ": " + message);
    }

    @Override
    public void setAlarms(List<Alarm> alarms) {
      System.err.println(self + ": alarms " + alarms);
    }
  }

  private final RegionName region;
  private final EtcdStore store;
  private final Transport transport;
  private final EpochService service;
  private long claims;

  Root(RegionName region, LabFiles pki, URI etcd) {
    this.region = region;
    BoardName name = new BoardName(region + "/ctl0");
    Path data = pki.home().resolve(region.text());
    Optional<Credentials> credentials =
        Optional.of(
            Credentials.in(pki.issue(Purpose.BOARD, name.text(), data.resolve("credentials"))));
    store = new EtcdStore(name, new StoreSettings(List.of(etcd), "", ""));
    transport = new Transport(name, credentials, Loopback.hostAndPort(0), "");
    Optional<CnmsRole.Voice> voice =
        Optional.of(new CnmsRole.Voice(region, 1, Guard.absent("/bench/deposed")));
    List<MutexProvider> providers =
        List.of(
            new TokenProvider(),
            new QuorumProvider(new BestQuorums()),
            new Shared(new EtcdProvider(store)));
    Optional<RingBuilder> ringBuilder = Optional.of(new CheapestRing());
    service =
        new EpochService(
            new Services(
                name,
                () -> voice,
                List::of,
                transport,
                new VoteShelf(
                    store, VoteShelf.KEY + "/" + region, new LocalBoard(name, data, credentials)),
                () -> providers,
                () -> ringBuilder,
                new Log(region)));
    transport.bindStore(store);
    transport.bindResponder(service);
    service.start();
  }

  /** Asks again while the service is unavailable, as it is when a busy machine delays pulses. */
  static <T> T insist(String what, Supplier<CompletableFuture<T>> call) {
    List<T> answer = new ArrayList<>();
    Patience.await(
        what,
        () -> {
          try {
            return answer.add(call.get().join());
          } catch (CompletionException e) {
            if (e.getCause() instanceof RefusedException refusal
                && refusal.reason() == RefusedException.Reason.UNAVAILABLE) {
              return false;
            }
            throw e;
          }
        });
    return answer.get(0);
  }

  Federation federation() {
    return service;
  }

  @Override
  public long enter() {
    claims++;
    Claim claim = new Claim(claim(), LOCK, region.text());
    return insist("the lock", () -> service.acquire(claim, PATIENCE)).fence().number();
  }

  @Override
  public void leave() {
    service.release(claim()).join();
  }

  @Override
  public void close() {
    service.close();
    transport.close();
    store.close();
  }

  private ClaimId claim() {
    return new ClaimId(Long.toString(claims));
  }
}
