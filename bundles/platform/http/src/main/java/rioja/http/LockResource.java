package rioja.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.Hold;
import rioja.coordination.lock.LockList;
import rioja.coordination.lock.LockName;
import rioja.http.documents.ClaimAnswer;
import rioja.http.documents.Limits;
import rioja.http.documents.Problem;
import rioja.http.documents.Removal;

/** The federation's locks. */
final class LockResource {
  private static final long USUAL_POLL_MILLIS = 3000;

  /** How long a claim outlasts its poll. A client that has not asked again by then is gone. */
  private static final Duration BETWEEN_POLLS = Duration.ofSeconds(5);

  /** A later answer would be of no use to a holder. */
  private static final Duration PROMPT = Duration.ofSeconds(5);

  private final Services services;

  LockResource(Services services) {
    this.services = services;
  }

  LockList list() {
    return Waits.result(services.locks().list(), Waits.USUAL, "listing the locks");
  }

  Later claim(Call call) {
    Claim claim = claimOf(call);
    long wait = call.number("waitMillis", 0, Limits.POLL.toMillis()).orElse(USUAL_POLL_MILLIS);
    // Only the derived future times out. Ending the service's own would withdraw the claim.
    return new Later(
        services
            .locks()
            .acquire(claim, BETWEEN_POLLS.plusMillis(wait))
            .thenApply(ClaimAnswer::held)
            .completeOnTimeout(ClaimAnswer.WAITING, wait, MILLISECONDS));
  }

  Hold renew(Call call) {
    LockName lock = call.required("lock", LockName::new);
    ClaimId claim = call.required("claim", ClaimId::new);
    Hold hold = Waits.result(services.locks().renew(claim), PROMPT, "the renewal");
    if (!hold.claim().lock().equals(lock)) {
      throw Problem.Kind.NOT_FOUND.because("the claim " + claim + " does not hold " + lock);
    }
    return hold;
  }

  Removal release(Call call) {
    call.required("lock", LockName::new);
    ClaimId claim = call.required("claim", ClaimId::new);
    return new Removal(Waits.result(services.locks().release(claim), PROMPT, "the release"));
  }

  private static Claim claimOf(Call call) {
    ClaimId id = call.required("claim", ClaimId::new);
    LockName lock = call.required("lock", LockName::new);
    return call.optional("owner", owner -> new Claim(id, lock, owner))
        .orElseGet(() -> new Claim(id, lock, call.caller().user().toString()));
  }
}
