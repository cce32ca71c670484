package rioja.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.Client;
import io.etcd.jetcd.lock.LockResponse;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A client of etcd's own Lock API, with a connection and a lease of its own. */
final class EtcdLockClient implements Contender, AutoCloseable {
  private static final ByteSequence NAME = ByteSequence.from("/bench/lock", UTF_8);

  /** Outlasts the run, so that etcd has no renewals to serve. */
  private static final Duration LEASE = Duration.ofDays(1);

  private final Client client;
  private final long lease;
  private ByteSequence key = ByteSequence.EMPTY;

  EtcdLockClient(URI etcd) {
    client = Client.builder().target("dns:///" + etcd.getAuthority()).build();
    lease = answer(client.getLeaseClient().grant(LEASE.toSeconds())).getID();
  }

  @Override
  public long enter() {
    LockResponse granted = answer(client.getLockClient().lock(NAME, lease));
    key = granted.getKey();
    return granted.getHeader().getRevision();
  }

  @Override
  public void leave() {
    answer(client.getLockClient().unlock(key));
  }

  @Override
  public void close() {
    client.close();
  }

  private static <T> T answer(CompletableFuture<T> call) {
    return call.orTimeout(PATIENCE.toSeconds(), SECONDS).join();
  }
}
