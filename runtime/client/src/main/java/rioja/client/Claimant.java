package rioja.client;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.coordination.lock.Claim;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;

/** One wait for a lock: polls the active CNMS, and its successor if it fails. */
final class Claimant {
  private static final Duration POLL = Duration.ofSeconds(3);

  /** Even a free lock takes a moment to grant. */
  private static final Duration SHORTEST_POLL = Duration.ofMillis(500);

  /** How long the region may go without a CNMS before the wait is given up. */
  private static final Duration OUTAGE = Duration.ofMinutes(1);

  /** A hold with less left would have to be given up before it could be renewed. */
  private static final Duration SHORTEST_HOLD = Duration.ofSeconds(1);

  private static final Duration PAUSE = Duration.ofMillis(200);
  private static final Duration FOR_EVER = Duration.ofDays(36_500);

  private final Courier courier;
  private final Claim claim;
  private final Deadline deadline;
  private final CompletableFuture<?> abandon;
  private Deadline outageEnd = Deadline.in(OUTAGE);

  Claimant(Courier courier, Claim claim, @Nullable Duration timeout, CompletableFuture<?> abandon) {
    this.courier = courier;
    this.claim = claim;
    this.abandon = abandon;
    deadline = Deadline.in(timeout == null ? FOR_EVER : timeout);
  }

  HeldLock await() {
    ClaimDesk desk = find();
    try {
      while (true) {
        try {
          Optional<Grant> grant = poll(desk);
          if (grant.isPresent()) {
            return HeldLock.keep(desk, grant.get());
          }
          failIfLate("");
        } catch (ProblemException e) {
          desk = afterFailure(e);
        }
      }
    } catch (ProblemException | CancellationException e) {
      desk.release();
      throw e;
    }
  }

  private Optional<Grant> poll(ClaimDesk desk) {
    Duration left = deadline.orSooner(Deadline.in(POLL)).left();
    Duration wait = left.compareTo(SHORTEST_POLL) < 0 ? SHORTEST_POLL : left;
    Optional<Grant> grant = unlessAbandoned(() -> desk.poll(wait));
    outageEnd = Deadline.in(OUTAGE);
    if (grant.isPresent() && !fresh(grant.get())) {
      // The wait counts against the validity. Asking again renews the hold, and is answered at
      // once.
      grant = unlessAbandoned(() -> desk.poll(wait));
      if (grant.isPresent() && !fresh(grant.get())) {
        Deadline.in(PAUSE).await(abandon);
      }
    }
    return grant.filter(Claimant::fresh);
  }

  private static boolean fresh(Grant grant) {
    Duration left = grant.end().left();
    return left.compareTo(SHORTEST_HOLD) >= 0 && left.compareTo(grant.validity().dividedBy(2)) >= 0;
  }

  /** Finds the CNMS anew, if the failure is one that a failover or an upgrade explains. */
  private ClaimDesk afterFailure(ProblemException first) {
    ProblemException failure = first;
    while (passing(failure) && !outageEnd.passed()) {
      failIfLate(": " + failure.getMessage());
      Deadline.in(PAUSE).await(abandon);
      try {
        return find();
      } catch (ProblemException e) {
        failure = e;
      }
    }
    throw failure;
  }

  private static boolean passing(ProblemException e) {
    Kind kind = e.problem().kind();
    return Courier.passing(e) && kind != Kind.NO_MAJORITY && kind != Kind.TIMEOUT;
  }

  private void failIfLate(String cause) {
    if (deadline.passed()) {
      throw Kind.TIMEOUT.because("the lock " + claim.lock() + " was not granted in time" + cause);
    }
  }

  private ClaimDesk find() {
    return new ClaimDesk(unlessAbandoned(courier::cnmsBoard), claim);
  }

  private <T> T unlessAbandoned(Supplier<T> request) {
    if (!abandon.isDone()) {
      CompletableFuture<T> call = CompletableFuture.supplyAsync(request, Wire.CALLS);
      Deadline.in(FOR_EVER).await(CompletableFuture.anyOf(call, abandon));
      if (!abandon.isDone()) {
        return Wire.result(call);
      }
    }
    throw new CancellationException("the wait for the lock " + claim.lock() + " was abandoned");
  }
}
