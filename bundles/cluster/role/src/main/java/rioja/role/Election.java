package rioja.role;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import rioja.cluster.records.Alarm;
import rioja.cluster.role.RoleState;
import rioja.cluster.role.Tenure;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.site.Chassis;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/**
 * One controller's side of the choice of a primary. It has no thread, clock or socket, and never
 * waits. One thread hands it all that has arrived, then calls {@link #step}.
 *
 * <p>A board takes a term in one of two ways: its peer has yielded, or it has locked its peer out.
 * A board that has yielded takes that back only by a lockout. So whatever a board decided before it
 * was frozen either still holds when it thaws, or cannot reach the switches.
 */
public final class Election {
  private final Timing timing;
  private final Mport mport;
  private final Surroundings surroundings;
  private final AwakeClock clock;
  private final Terms terms;
  private final OwnPort port;
  private final PortRounds rounds;
  private final PeerWatch peer;
  private final Patience patience;
  private final Handover handover;
  private final Beacon beacon;
  private final Herald herald;
  private final OwnRole role;
  private final ManagerWatch manager = new ManagerWatch();

  private Seat seat;
  private long now;
  private boolean hostLockWasHeld;
  private Term rehearsed = Term.NONE;

  /** A term that was set aside while the election itself is replaced. */
  public record Suspension(Term term, boolean peerFenced) {}

  /** Starts as {@code board}, which the template must name as a controller. */
  public Election(
      DeviceName board, Chassis chassis, Timing timing, Mport mport, Surroundings surroundings) {
    this.seat = Seat.of(chassis, board);
    this.timing = timing;
    this.mport = mport;
    this.surroundings = surroundings;
    clock = new AwakeClock(timing);
    terms = new Terms(surroundings);
    port = new OwnPort(mport, surroundings);
    rounds = new PortRounds(timing, port);
    peer = new PeerWatch(timing);
    patience = new Patience(timing, peer);
    handover = new Handover(timing);
    beacon = new Beacon(timing, mport, surroundings);
    herald = new Herald(surroundings);
    role = new OwnRole(mport, terms, port, rounds, patience, handover, herald);
  }

  public RoleState state() {
    BoardName own = seat.own().board();
    BoardName other = seat.peer().map(Seat.Post::board).orElse(null);
    if (isMisplaced()) {
      return new RoleState(seat.chassis().name(), own, terms.highest(), null, null);
    }
    boolean leading = role.leading();
    BoardName counterpart = word().filter(word -> word.leads() != leading).isEmpty() ? null : other;
    return leading
        ? new RoleState(seat.chassis().name(), own, terms.highest(), own, counterpart)
        : new RoleState(seat.chassis().name(), own, terms.highest(), counterpart, own);
  }

  public Optional<Tenure> tenure() {
    return role.tenure().map(Tenure.class::cast);
  }

  /** Whether the other controller is heard, and says that etcd does not answer it. */
  public boolean peerLacksStore() {
    return word().filter(word -> !word.fitness().store()).isPresent();
  }

  /** Takes an edited template, which must still name this board as a controller. */
  public void useTemplate(Chassis chassis) {
    seat = Seat.of(chassis, seat.own().name());
    rounds.hurry();
    if (seat.alone()) {
      peer.doubt();
    }
  }

  /** Takes a heartbeat from Ethernet. */
  public void hear(Heartbeat heartbeat, long nowMillis) {
    now = clock.at(nowMillis);
    if (seat.peer().filter(other -> other.name().equals(heartbeat.sender())).isEmpty()) {
      return;
    }
    beacon.continueAfter(heartbeat.echo(), now);
    if (peer.hear(heartbeat, now)) {
      learn(heartbeat.report().term());
    }
  }

  /** Takes a doorbell. Its few bits of the term mean something only once the tag has been read. */
  public void hear(MportEvent.Doorbell doorbell, long nowMillis) {
    now = clock.at(nowMillis);
    Report.fromDoorbell(doorbell.payload(), terms.highest())
        .filter(rung -> port.answering() && seat.isPeers(doorbell, rung, tenure()))
        .ifPresent(
            rung -> {
              peer.hearDoorbell(rung, now);
              learn(rung.term());
            });
  }

  /**
   * Does what is due.
   *
   * @param nowMillis from a monotonic clock
   * @return when to call again at the latest, which is within one heartbeat
   */
  public long step(long nowMillis) {
    now = clock.at(nowMillis);
    if (clock.overslept()) {
      clock.caughtUp();
      peer.doubt();
      patience.restart(now);
      rounds.hurry();
    }
    manager.note(surroundings.managerPresent(), now);
    learn(surroundings.recordedTerm());
    role.tenure().ifPresent(current -> learn(current.latestSeen()));
    watchPort();
    if (!role.finishResuming(now)) {
      return nowMillis + timing.heartbeatMillis();
    }
    role.tenure().ifPresentOrElse(this::lead, this::standBy);
    announce();
    terms.save(terms.highest());
    herald.raise(alarms());
    long lockoutAt = patience.lockoutAt(seat.rank());
    long wakeAt = lockoutAt > now ? Math.min(lockoutAt, beacon.dueAt()) : beacon.dueAt();
    return nowMillis + Math.max(1, wakeAt - now);
  }

  /**
   * Ends the tenure and lets the standby take the next term.
   *
   * @throws RefusedException if this board is not primary, or has no fit standby
   */
  public void switchover(long nowMillis) {
    now = clock.at(nowMillis);
    if (!role.leading()) {
      throw new RefusedException(
          RefusedException.Reason.NOT_PRIMARY, seat.own().name() + " is not the primary");
    }
    Fitness standby =
        standbyFitness()
            .orElseThrow(() -> unfit(seat.chassis().name() + " has no standby that is ready"));
    if (!standby.hasFabric() || standby.compareTo(fitness()) < 0) {
      boolean fabric = standby.hasFabric() && standby.reach() == fitness().reach();
      throw unfit(
          "the standby cannot reach " + (fabric ? "etcd" : "the fabric, or has no manager"));
    }
    stepDown(Stance.YIELDING, "a switchover was asked for");
    announce();
  }

  /** Tells the peer to bear silence for a while, up to a minute. Nor is the role handed over. */
  public void announcePause(Duration atMost, long nowMillis) {
    now = clock.at(nowMillis);
    beacon.pause(atMost.toMillis(), now);
    if (!role.resuming()) {
      beat();
    }
  }

  /** Stops for good, and lets the peer lead without waiting. */
  public void resign(String why, long nowMillis) {
    now = clock.at(nowMillis);
    beacon.endPause();
    stepDown(Stance.YIELDING, why);
    announce();
  }

  /** Stops for good, and asks the peer to wait for an election that will {@link #resume}. */
  public Optional<Suspension> suspend(long nowMillis) {
    announcePause(Duration.ofMillis(Timing.USUAL_PAUSE_MILLIS), nowMillis);
    return role.suspend(seat, now);
  }

  /** Before the first step: carries on a suspended term, if the switch shows that it still runs. */
  public void resume(Suspension suspension) {
    role.resume(suspension);
  }

  private static RefusedException unfit(String why) {
    return new RefusedException(RefusedException.Reason.UNAVAILABLE, why);
  }

  private void learn(Term term) {
    role.learn(seat, term, now);
  }

  private void watchPort() {
    if (rounds.run(seat, role.leading(), peer.ringing(now), now)) {
      patience.restart(now);
      beacon.hurry(now);
    }
    port.tag().ifPresent(tag -> learn(tag.term(terms.highest())));
    if (role.leading() && isMisplaced()) {
      stepDown(Stance.YIELDING, "it is not where the site puts it");
    }
  }

  private boolean isMisplaced() {
    return port.condition() == OwnPort.Condition.MISPLACED;
  }

  private void lead(GuardedTenure current) {
    if (current.peerFenced() && (seat.alone() || word().filter(w -> !w.leads()).isPresent())) {
      current.unfencePeer();
      herald.readmitted(seat);
    }
    Optional<Fitness> standby = beacon.pauseLeft(now) > 0 ? Optional.empty() : standbyFitness();
    Optional<String> reason = handover.reason(fitness(), standby, now);
    if (reason.isPresent()) {
      stepDown(Stance.YIELDING, manager.missing() ? "it has no manager" : reason.get());
    } else {
      obstacleToLeading().ifPresent(why -> stepDown(Stance.STANDBY, why));
    }
    if (role.leading() && seat.alone()) {
      freePortIfDue();
    }
  }

  private Optional<String> obstacleToLeading() {
    if (port.condition() == OwnPort.Condition.WRONG_ID_SIZE) {
      return Optional.of("its adapter cannot send the site's IDs");
    }
    if (!seat.alone() && now - rounds.blockedSince() >= timing.settlingMillis()) {
      return Optional.of("it is locked out");
    }
    // Terms differ by rank, unless a site edit has just swapped the ranks.
    return seat.rank() > 0 && word().filter(Report::leads).isPresent()
        ? Optional.of("the other controller holds the same term")
        : Optional.empty();
  }

  private void standBy() {
    Optional<Report> word = word();
    if (word.filter(each -> each.fitness().reach() == Fitness.Reach.BEYOND).isEmpty()) {
      freePortIfDue();
    }
    if (seat.alone()) {
      if (port.usable()) {
        conclude(bid().unopposed(), false);
      }
    } else if (word.filter(Report::leads).isPresent()) {
      follow();
    } else {
      word.ifPresent(this::negotiate);
      if (!role.leading() && port.answering() && now >= patience.lockoutAt(seat.rank())) {
        conclude(bid().byForce(surroundings.drivers(), hostLockWasHeld), true);
      }
    }
  }

  private void follow() {
    patience.primaryHeard();
    hostLockWasHeld = false;
    role.follow();
    if (peer.ringing(now) && terms.highest().isAfter(rehearsed)) {
      rehearsed = terms.highest();
      Passage passage = new Passage(seat, mport);
      passage.follow();
      passage.rehearseLockout();
    }
  }

  /** Both boards are live and neither leads. If both have yielded, only rank 0 may accept. */
  private void negotiate(Report other) {
    boolean yielded = role.stance() == Stance.YIELDING;
    if (other.stance() == Stance.YIELDING && port.answering()) {
      if (!yielded || seat.rank() == 0) {
        conclude(bid().byConsent(), false);
      }
    } else if (!yielded && other.fitness().hasFabric() && isBetterPlaced(other)) {
      role.yieldToPeer(now);
    }
  }

  private boolean isBetterPlaced(Report other) {
    int order = other.fitness().compareTo(fitness());
    if (order == 0) {
      order = other.stance().compareTo(role.stance());
    }
    return order == 0 ? seat.rank() > 0 : order > 0;
  }

  private void freePortIfDue() {
    if (port.condition() == OwnPort.Condition.BLOCKED
        && now >= patience.portResetAt(seat.rank(), rounds.blockedSince())) {
      port.free(seat);
      patience.portReset(now);
      rounds.hurry();
      watchPort();
      port.admitDoorbells(seat);
    }
  }

  private Bid bid() {
    port.suspectStaleWrites();
    return new Bid(seat, mport, terms);
  }

  private void conclude(Bid.Outcome outcome, boolean byForce) {
    hostLockWasHeld = outcome instanceof Bid.Contested;
    patience.restart(now);
    rounds.hurry();
    if (outcome instanceof Bid.Outbid outbid) {
      learn(outbid.later());
    } else if (outcome instanceof Bid.Won won) {
      role.beginTenure(won.term(), byForce, now);
      announce();
      herald.took(seat, won, byForce);
    }
  }

  private void stepDown(Stance next, String why) {
    role.stepDown(seat, next, why, now);
  }

  private void announce() {
    beat();
    tell();
  }

  /** Tells the surroundings of the role, as is also due after a step that was broken off. */
  void tell() {
    herald.tell(state(), tenure());
  }

  /** A misplaced board is no standby, so it speaks only to give up the role. */
  private void beat() {
    if (isMisplaced() && role.stance() != Stance.YIELDING) {
      beacon.skip(now);
      return;
    }
    Report report = new Report(role.stance(), terms.highest(), fitness(), beacon.pauseLeft(now));
    beacon.beat(seat, report, peer.sequence(), port.tag().isPresent(), now);
  }

  private List<Alarm> alarms() {
    List<Alarm> alarms = new ArrayList<>();
    DeviceName own = seat.own().name();
    if (beacon.pauseLeft(now) == 0) {
      if (rounds.silentFor(now) >= timing.settlingMillis()) {
        port.alarm(seat).ifPresent(alarms::add);
      }
      seat.peer()
          .filter(any -> !isMisplaced())
          .flatMap(other -> peer.alarm(own, other.name(), now))
          .ifPresent(alarms::add);
    }
    manager.alarm(own).ifPresent(alarms::add);
    terms.alarm(own).ifPresent(alarms::add);
    return List.copyOf(alarms);
  }

  private Optional<Report> word() {
    return peer.wordIn(terms.highest(), now);
  }

  private Optional<Fitness> standbyFitness() {
    return word()
        .filter(word -> !word.leads() && !peer.paused(now) && !clock.overslept())
        .map(Report::fitness);
  }

  private Fitness fitness() {
    return new Fitness(manager.limit(port.reach()), surroundings.storeReachable());
  }
}
