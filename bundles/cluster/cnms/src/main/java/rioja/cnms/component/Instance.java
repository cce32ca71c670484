package rioja.cnms.component;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.region.CheckReport;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.region.RegionManager;
import rioja.cluster.region.RegionName;
import rioja.cluster.region.RegionRoute;
import rioja.cluster.region.RegionState;
import rioja.cluster.store.StoreException;
import rioja.fabric.nms.ChassisView;
import rioja.platform.RefusedException;
import rioja.platform.Subscription;

/** One board's CNMS, active or ready. Its one thread owns the candidacy and the office. */
public final class Instance implements RegionManager, CnmsRole, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Instance.class);
  private static final long RETRY_MILLIS = 1000;
  private static final int MOST_REQUESTS = 1024;
  private static final int MOST_CHECKS = 2;

  private record Request<T>(
      CompletableFuture<T> reply, BiConsumer<Office, CompletableFuture<T>> work) {
    void serve(Office office) {
      try {
        work.accept(office, reply);
      } catch (StoreException | Error e) {
        reply.completeExceptionally(e);
        throw e;
      } catch (RuntimeException e) {
        reply.completeExceptionally(e);
      }
    }
  }

  private record Tenancy(Candidacy.Mandate mandate, RegionName region) {}

  private final Services services;
  private final Engines engines;
  private final Semaphore wakeUps = new Semaphore(0);
  private final Semaphore checks = new Semaphore(MOST_CHECKS);
  private final Queue<Request<?>> requests = new LinkedBlockingQueue<>(MOST_REQUESTS);
  private final Queue<Runnable> chores = new ConcurrentLinkedQueue<>();
  private final Queue<CompletableFuture<?>> unanswered = new ConcurrentLinkedQueue<>();
  private final Set<String> logged = new HashSet<>();
  private final Thread thread = new Thread(this::run, "rioja-cnms");
  private final Candidacy candidacy;
  private final List<Subscription> subscriptions;
  private volatile boolean closed;
  private volatile boolean barred;
  private volatile Optional<Tenancy> tenancy = Optional.empty();
  private @Nullable Office office;
  private long announcedTerm;

  public Instance(Services services, Engines engines) {
    this.services = services;
    this.engines = engines;
    candidacy =
        new Candidacy(services.store(), services.board(), services.region().address(), this::wake);
    subscriptions =
        List.of(services.sites().onChange(this::wake), services.chassis().onChange(this::wake));
  }

  public void start() {
    thread.start();
  }

  /** A board that is not in service has no place among the instances. */
  void setBarred(boolean now) {
    barred = now;
    wake();
  }

  /** Has the thread look again at everything, the engines included. */
  public void wake() {
    if (wakeUps.availablePermits() == 0) {
      wakeUps.release();
    }
  }

  @Override
  public void close() {
    closed = true;
    subscriptions.forEach(Subscription::close);
    thread.interrupt();
    try {
      thread.join();
      candidacy.withdraw();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (StoreException away) {
      LOG.info(
          "This board's place among the CNMS instances ends with its lease: {}", away.getMessage());
    }
    candidacy.close();
    leave(inactive());
    unanswered.forEach(reply -> reply.completeExceptionally(inactive()));
  }

  @Override
  public Optional<Voice> voice() {
    return tenancy
        .filter(held -> !closed && candidacy.lasts(held.mandate()))
        .map(held -> new Voice(held.region(), held.mandate().term(), held.mandate().fence()));
  }

  @Override
  public CompletableFuture<RegionRoute> addRoute(String a, String b) {
    return request((held, reply) -> held.cnms().addRoute(a, b, reply));
  }

  @Override
  public CompletableFuture<Boolean> removeRoute(String a, String b) {
    return request((held, reply) -> held.cnms().removeRoute(a, b, reply));
  }

  @Override
  public CompletableFuture<List<RegionRoute>> routes() {
    return request((held, reply) -> reply.complete(held.cnms().routes()));
  }

  @Override
  public CompletableFuture<RegionState> settle() {
    return request(
        (held, reply) -> {
          held.readAfresh();
          held.cnms().settle(reply);
        });
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Either outcome goes to the reply.
  public CompletableFuture<CheckReport> check(Duration patience) {
    return request(
        (held, reply) -> {
          if (!checks.tryAcquire()) {
            throw unavailable(MOST_CHECKS + " checks are under way already; try again");
          }

          held.check(patience, this::later)
              .handle(
                  (report, failure) -> {
                    checks.release();
                    return failure == null
                        ? reply.complete(report)
                        : reply.completeExceptionally(failure);
                  });
        });
  }

  @Override
  public CompletableFuture<RegionState> state() {
    return request((held, reply) -> reply.complete(held.cnms().state()));
  }

  @Override
  public CompletableFuture<List<ChassisView>> views() {
    return request((held, reply) -> reply.complete(held.views()));
  }

  private <T> CompletableFuture<T> request(BiConsumer<Office, CompletableFuture<T>> work) {
    CompletableFuture<T> reply = new CompletableFuture<>();
    unanswered.removeIf(CompletableFuture::isDone);
    unanswered.add(reply);
    if (closed) {
      reply.completeExceptionally(inactive());
    } else if (!requests.offer(new Request<>(reply, work))) {
      reply.completeExceptionally(unavailable("the CNMS is too busy; try again"));
    }
    wake();
    return reply;
  }

  private void later(Runnable chore) {
    chores.add(chore);
    wake();
  }

  private void run() {
    try {
      while (!closed) {
        long pause = round();
        if (wakeUps.tryAcquire(pause, TimeUnit.MILLISECONDS)) {
          wakeUps.drainPermits();
        }
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns how long there is nothing to do. After any failure the core starts from etcd again. */
  private long round() {
    try {
      for (Runnable chore = chores.poll(); chore != null; chore = chores.poll()) {
        chore.run();
      }
      boolean out = barred;
      Optional<Candidacy.Mandate> mandate = out ? Optional.empty() : candidacy.stand();
      if (mandate.isPresent()) {
        return work(mandate.get());
      }
      tenancy = Optional.empty();
      leave(inactive());
      if (out) {
        candidacy.withdraw();
      }
    } catch (RefusedException refusal) {
      leave(refusal);
    } catch (RuntimeException | Error failure) {
      if (logged.add(failure.getClass().getName())) {
        LOG.error("The CNMS starts again from its records", failure);
      }
      leave(unavailable("the CNMS failed, and starts again: " + failure));
    }
    return RETRY_MILLIS;
  }

  private long work(Candidacy.Mandate mandate) {
    if (office != null && !office.mandate().equals(mandate)) {
      leave(inactive());
    }
    Office held = office == null ? takeOffice(mandate) : office;
    held.catchUp();
    tenancy = held.region().map(region -> new Tenancy(mandate, region));
    for (Request<?> request = requests.poll(); request != null; request = requests.poll()) {
      request.serve(held);
    }
    long due = held.cnms().step();
    return due == Long.MAX_VALUE ? Long.MAX_VALUE : due - held.nowMillis();
  }

  private Office takeOffice(Candidacy.Mandate mandate) {
    // This board's copy of the site must have every route that a predecessor stored.
    services.catchUp();
    office = new Office(mandate, services, engines, this::wake);
    if (announcedTerm != mandate.term()) {
      announcedTerm = mandate.term();
      office.record(
          "cnms-active",
          services.board().toString(),
          "is the active CNMS in term " + mandate.term());
    }
    return office;
  }

  private void leave(RefusedException cause) {
    if (office != null) {
      office.close(cause);
      office = null;
    }
    for (Request<?> request = requests.poll(); request != null; request = requests.poll()) {
      request.reply().completeExceptionally(cause);
    }
  }

  private RefusedException inactive() {
    return new RefusedException(
        RefusedException.Reason.NOT_PRIMARY,
        services.board() + " is not the active CNMS; ask the board that is");
  }

  private static RefusedException unavailable(String why) {
    return new RefusedException(RefusedException.Reason.UNAVAILABLE, why);
  }
}
