package rioja.epoch;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.ManagedChassis;
import rioja.coordination.federation.Member;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
import rioja.coordination.lock.ClaimState;
import rioja.coordination.lock.Hold;
import rioja.coordination.lock.LockName;
import rioja.coordination.lock.NoMajorityException;
import rioja.coordination.lock.TokenPlace;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.RingBuilder;
import rioja.epoch.Proposer.Need;
import rioja.platform.RefusedException;

/** Grants locks to this region's clients, whenever the epoch, the lease and the mutex allow it. */
public final class Warden {
  /** A hold that would end sooner than this is not worth granting. */
  private static final long SHORTEST_HOLD_MILLIS = 1000;

  /** How long a majority may be out of earshot before claims are refused. */
  private static final long DOUBT_MILLIS = 1000;

  /** The services that an epoch was promised with. */
  private record Kit(List<MutexProvider> providers, Optional<RingBuilder> ringBuilder) {}

  private final Voter voter;
  private final Post post;
  private final Surroundings surroundings;
  private final Tally tally;
  private final Desk desk = new Desk(this::leave);
  private @Nullable Session session;
  private Kit promisedKit;
  private List<ManagedChassis> promisedChassis = List.of();
  private long quarantineEnd;
  private long majorityHeardAt;

  Warden(Voter voter, Post post, Surroundings surroundings, Tally tally) {
    this.voter = voter;
    this.post = post;
    this.surroundings = surroundings;
    this.tally = tally;
    promisedKit = kit();
    long now = surroundings.nowMillis();
    // The last run may have granted locks.
    quarantineEnd = now + (dormant() ? 0 : Timing.QUARANTINE);
    majorityHeardAt = now + Timing.SILENCE;
  }

  public void acquire(Claim claim, Duration timeout, CompletableFuture<Hold> reply) {
    desk.acquire(claim, timeout, reply, surroundings.nowMillis());
  }

  public Hold renew(ClaimId claim) {
    return desk.renew(claim, surroundings.nowMillis());
  }

  public boolean release(ClaimId claim) {
    return desk.release(claim);
  }

  public List<ClaimState> claims() {
    return desk.list(post.self().region(), surroundings.nowMillis());
  }

  public List<TokenPlace> tokens() {
    return session().stream()
        .flatMap(open -> open.turns().tokens().stream())
        .map(lock -> new TokenPlace(lock, post.self().region()))
        .toList();
  }

  /** Why this region can neither grant nor decide anything, if that is so. */
  public Optional<RefusedException> refusal() {
    Vote vote = voter.vote();
    if (vote.accepted().decided() && !vote.isMember()) {
      return Optional.of(
          new NoMajorityException(
              vote.region()
                  + " was removed from its federation, or has not finished joining; see 'rioja region join' and 'rioja region go-alone'"));
    }
    if (surroundings.nowMillis() - majorityHeardAt <= DOUBT_MILLIS || post.hearsMajority()) {
      return Optional.empty();
    }
    List<RegionName> voters = Epoch.names(vote.accepted().voters());
    return Optional.of(
        new NoMajorityException(
            "%s has no majority: of the regions %s it does not hear %s. If they are lost for good, see 'rioja region go-alone'"
                .formatted(
                    vote.region(),
                    voters,
                    voters.stream().filter(region -> !post.hears(region)).toList())));
  }

  /** Why no lock is granted at the moment. */
  Optional<String> hindrance() {
    return refusal().map(refusal -> String.valueOf(refusal.getMessage())).or(this::delay);
  }

  Optional<Session> session() {
    Optional<Session> open = Optional.ofNullable(session);
    open.ifPresent(each -> each.at(surroundings.nowMillis()));
    return open;
  }

  Optional<Message.Beat> beatFor(RegionName region) {
    return session().flatMap(open -> open.beatFor(region));
  }

  boolean granting() {
    return session().filter(open -> open.young() || desk.leased(open.nowMillis())).isPresent();
  }

  /** Stops granting, and says what the next epoch must respect. */
  Message.Promise suspend(long number) {
    endSession();
    long now = surroundings.nowMillis();
    desk.lapse(now);
    promisedKit = kit();
    promisedChassis = surroundings.chassis();
    return new Message.Promise(
        number,
        voter.vote().accepted(),
        new Member(post.self().region(), surroundings.seats(), promisedChassis),
        promisedKit.providers().stream()
            .map(each -> new Message.Offer(each.name(), each.spansClusters()))
            .toList(),
        desk.held(),
        Math.max(0, quarantineEnd - now));
  }

  /** Takes up the epoch that the vote now shows as decided. */
  void resume() {
    endSession();
    Epoch epoch = voter.vote().epoch();
    quarantineEnd = Math.max(quarantineEnd, surroundings.nowMillis() + epoch.quarantineMillis());
    if (voter.vote().promised() == epoch.number() && epoch.ring().contains(post.self())) {
      session = new Session(epoch, post, surroundings, tally);
    }
  }

  Need need() {
    Optional<Session> open = session();
    if (open.isEmpty()) {
      // Those with a lease let this region in when they can. Pushing in could shut another out.
      boolean othersGoOn = post.contacts().stream().anyMatch(Post.Contact::granting);
      return othersGoOn || (dormant() && desk.isEmpty()) ? Need.NONE : Need.SHARED;
    }
    if (open.get().spent() || hasNews()) {
      return Need.OWN;
    }
    return open.get().lostSomeone()
            || post.contacts().stream().anyMatch(contact -> knocks(contact, open.get()))
        ? Need.SHARED
        : Need.NONE;
  }

  /** Says whether the other regions should hear from this one at once. */
  boolean step() {
    long now = surroundings.nowMillis();
    if (post.hearsMajority()) {
      majorityHeardAt = Math.max(majorityHeardAt, now);
    }
    desk.lapse(now);
    refusal().ifPresent(desk::refuseWaiting);
    boolean news = session().map(this::serve).orElse(false);
    desk.timeOut(this::hindrance, now);
    return news;
  }

  void retire(RefusedException cause) {
    endSession();
    desk.refuseWaiting(cause);
  }

  private boolean serve(Session open) {
    Turns turns = open.turns();
    if (!open.lostSomeone()) {
      turns.tick(); // Without a majority the epoch never ends, and resends would pile up.
    }
    long now = surroundings.nowMillis(); // A tick may have waited for etcd.
    open.at(now);
    desk.lapse(now);
    desk.extendLease(open.confirmedAt() + Timing.LEASE);
    boolean drained = open.drain(desk::holds);
    do {
      if (now >= quarantineEnd && desk.leased(now + SHORTEST_HOLD_MILLIS)) {
        desk.serve(lock -> open.draining(lock) ? Optional.empty() : turns.seek(lock), now);
      }
      turns.entered().stream().filter(lock -> !desk.wants(lock)).forEach(turns::leave);
    } while (open.deliverOwn());
    return drained;
  }

  private void leave(LockName lock) {
    if (session != null) {
      session.turns().leave(lock);
    }
  }

  private Optional<String> delay() {
    long now = surroundings.nowMillis();
    if (dormant()) {
      return Optional.empty();
    }
    if (session == null || !desk.leased(now + SHORTEST_HOLD_MILLIS)) {
      return Optional.of(
          post.self().region() + " waits for a majority to confirm an epoch with it");
    }
    if (voter.vote().epoch().provider() == null) {
      return Optional.of("the regions have no mutex provider in common");
    }
    return Optional.of("the locks that a silent region or an earlier CNMS may hold are running out")
        .filter(any -> now < quarantineEnd);
  }

  /** A member is let in once it and every participant hear each other. */
  private boolean knocks(Post.Contact outsider, Session open) {
    RegionName region = outsider.participant().region();
    return !open.includes(outsider.participant())
        && voter.vote().epoch().member(region).isPresent()
        && outsider.hears().containsAll(open.ring())
        && open.ring().stream()
            .filter(other -> !other.equals(region))
            .flatMap(other -> post.contact(other).stream())
            .allMatch(other -> other.hears().contains(region));
  }

  private boolean hasNews() {
    return !kit().equals(promisedKit) || hasNewSeat() || hasOtherChassis();
  }

  private boolean hasNewSeat() {
    Vote vote = voter.vote();
    return !vote.isAlone()
        && !vote.epoch()
            .member(vote.region())
            .orElseThrow()
            .seats()
            .containsAll(surroundings.seats());
  }

  /**
   * Not held against the epoch: an older release's proposal omits them, and would never suffice.
   */
  private boolean hasOtherChassis() {
    return !voter.vote().isAlone() && !surroundings.chassis().equals(promisedChassis);
  }

  private boolean dormant() {
    return voter.vote().promised() == 0;
  }

  private Kit kit() {
    return new Kit(surroundings.providers(), surroundings.ringBuilder());
  }

  private void endSession() {
    if (session != null) {
      session.close();
      session = null;
    }
  }
}
