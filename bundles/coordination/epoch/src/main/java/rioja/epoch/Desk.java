package rioja.epoch;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.ClaimState;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.Hold;
import rioja.coordination.lock.LockName;
import rioja.coordination.lock.Locks;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * The claims of this region's clients, which outlast epochs and providers. A hold is never promised
 * beyond the region's lease, and ends when its last promise does.
 */
final class Desk {
  private static final Duration LONGEST_WAIT = Duration.ofDays(36_500);

  private static final class Ticket {
    final Claim claim;
    CompletableFuture<Hold> reply;
    @Nullable Fence fence;
    long since;
    long until;

    Ticket(Claim claim, CompletableFuture<Hold> reply, long now) {
      this.claim = claim;
      this.reply = reply;
      since = now;
    }
  }

  private final Map<ClaimId, Ticket> tickets = new LinkedHashMap<>();
  private final Map<LockName, Ticket> holders = new TreeMap<>();
  private final Consumer<LockName> onFree;
  private long leaseEnd = Long.MIN_VALUE;

  Desk(Consumer<LockName> onFree) {
    this.onFree = onFree;
  }

  /** Holds that ran out before this are not revived. */
  void extendLease(long end) {
    leaseEnd = Math.max(leaseEnd, end);
  }

  boolean leased(long now) {
    return now < leaseEnd;
  }

  void acquire(Claim claim, Duration timeout, CompletableFuture<Hold> reply, long now) {
    lapse(now);
    Ticket ticket = tickets.get(claim.id());
    if (ticket == null) {
      if (tickets.size() >= Locks.MOST_CLAIMS) {
        throw new RefusedException(
            Reason.UNAVAILABLE,
            "a region takes " + Locks.MOST_CLAIMS + " claims at a time; try later");
      }
      ticket = new Ticket(claim, reply, now);
      tickets.put(claim.id(), ticket);
    } else if (!ticket.claim.lock().equals(claim.lock())) {
      throw new RefusedException(
          Reason.CONFLICT,
          "the claim %s is for the lock %s".formatted(claim.id(), ticket.claim.lock()));
    } else {
      ticket.reply.completeExceptionally(
          new RefusedException(Reason.CONFLICT, "the claim was made again"));
      ticket.reply = reply;
    }
    if (ticket.fence == null) {
      ticket.until =
          now
              + (timeout.isNegative()
                  ? 0
                  : Collections.min(List.of(timeout, LONGEST_WAIT)).toMillis());
    } else {
      answer(ticket, ticket.fence, now);
    }
  }

  Hold renew(ClaimId id, long now) {
    lapse(now);
    Ticket ticket = tickets.get(id);
    if (ticket == null || ticket.fence == null) {
      throw new RefusedException(
          Reason.NOT_FOUND,
          "the claim " + id + " holds no lock: it has lapsed, or another CNMS granted it");
    }
    return prolong(ticket, ticket.fence, now);
  }

  boolean release(ClaimId id) {
    Ticket ticket = tickets.get(id);
    if (ticket != null) {
      end(ticket, new RefusedException(Reason.CONFLICT, "the claim was withdrawn"));
    }
    return ticket != null;
  }

  /** Ends the holds that were not renewed, and the waits that were cancelled. */
  void lapse(long now) {
    select(ticket -> ticket.fence == null ? ticket.reply.isDone() : now >= ticket.until)
        .forEach(ticket -> release(ticket.claim.id()));
  }

  /** Gives each free lock that this region has got to the claim that has waited longest. */
  void serve(Function<LockName, Optional<Fence>> seek, long now) {
    for (Ticket ticket : select(each -> each.fence == null)) {
      LockName lock = ticket.claim.lock();
      if (!holders.containsKey(lock)) {
        seek.apply(lock)
            .ifPresent(
                fence -> {
                  ticket.fence = fence;
                  ticket.since = now;
                  holders.put(lock, ticket);
                  answer(ticket, fence, now);
                });
      }
    }
  }

  void timeOut(Supplier<Optional<String>> hindrance, long now) {
    for (Ticket ticket : select(each -> each.fence == null && now >= each.until)) {
      end(
          ticket,
          new RefusedException(
              Reason.CONFLICT,
              "%s was not granted in time: %s"
                  .formatted(ticket.claim.lock(), hindrance.get().orElse("others have it"))));
    }
  }

  void refuseWaiting(RefusedException cause) {
    select(ticket -> ticket.fence == null).forEach(ticket -> end(ticket, cause));
  }

  boolean isEmpty() {
    return tickets.isEmpty();
  }

  boolean holds(LockName lock) {
    return holders.containsKey(lock);
  }

  boolean wants(LockName lock) {
    return tickets.values().stream().anyMatch(ticket -> ticket.claim.lock().equals(lock));
  }

  List<LockName> held() {
    return List.copyOf(holders.keySet());
  }

  List<ClaimState> list(RegionName region, long now) {
    return tickets.values().stream()
        .map(
            each ->
                new ClaimState(
                    each.claim.lock(), region, each.claim.owner(), each.fence, now - each.since))
        .toList();
  }

  private void answer(Ticket ticket, Fence fence, long now) {
    if (!ticket.reply.complete(prolong(ticket, fence, now))) {
      release(ticket.claim.id());
    }
  }

  private Hold prolong(Ticket ticket, Fence fence, long now) {
    ticket.until = leaseEnd;
    return new Hold(ticket.claim, fence, leaseEnd - now);
  }

  private void end(Ticket ticket, RefusedException cause) {
    tickets.remove(ticket.claim.id());
    ticket.reply.completeExceptionally(cause);
    if (holders.remove(ticket.claim.lock(), ticket)) {
      onFree.accept(ticket.claim.lock());
    }
  }

  private List<Ticket> select(Predicate<Ticket> test) {
    return tickets.isEmpty() ? List.of() : tickets.values().stream().filter(test).toList();
  }
}
