package rioja.epoch.component;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import rioja.cluster.peer.BoardAddress;
import rioja.cluster.records.Alarm;
import rioja.cluster.region.CnmsInstance;
import rioja.cluster.region.CnmsRole;
import rioja.coordination.federation.ManagedChassis;
import rioja.coordination.federation.Member;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.RingBuilder;
import rioja.epoch.Coordinator;
import rioja.epoch.Envelope;
import rioja.epoch.Surroundings;
import rioja.epoch.Timing;
import rioja.epoch.Vote;
import rioja.fabric.site.Site;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** One term as the region's voice: the coordinator, and the board as its surroundings. */
final class Term implements Surroundings {
  private static final Duration POST_DEADLINE = Duration.ofMillis(Timing.LEASE);

  private final CnmsRole.Voice voice;
  private final Services services;
  private final ObjectMapper mapper;
  private final Runnable wake;
  private final RandomGenerator random = new SecureRandom();
  private final Coordinator coordinator;
  private List<BoardAddress> seats = List.of();
  private List<ManagedChassis> chassis = List.of();
  private List<Alarm> alarms = List.of();
  private long lookAt;

  Term(CnmsRole.Voice voice, Services services, ObjectMapper mapper, Runnable wake) {
    this.voice = voice;
    this.services = services;
    this.mapper = mapper;
    this.wake = wake;
    Vote vote =
        services
            .shelf()
            .load(voice.region())
            .map(stored -> stored.named(voice.region(), random))
            .orElseGet(() -> Vote.first(voice.region(), random));
    coordinator = new Coordinator(vote, this);
    lookAround();
  }

  CnmsRole.Voice voice() {
    return voice;
  }

  Coordinator coordinator() {
    return coordinator;
  }

  void step() {
    coordinator.step();
    if (nowMillis() >= lookAt) {
      lookAround();
    }
  }

  void end(RefusedException cause) {
    coordinator.retire(cause);
    raise(List.of());
  }

  @Override
  public long nowMillis() {
    long now = TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    if (!services.role().voice().equals(Optional.of(voice))) {
      throw new RefusedException(
          Reason.NOT_PRIMARY, services.board() + " is no longer the active CNMS");
    }
    return now;
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Pulses show what has arrived.
  public void send(BoardAddress receiver, Envelope envelope) {
    services
        .peers()
        .call(receiver, Calls.POST, new Calls.Parcel(mapper.valueToTree(envelope)), POST_DEADLINE);
  }

  @Override
  public void save(Vote vote) {
    services.shelf().save(vote, voice.fence());
  }

  @Override
  public List<BoardAddress> seats() {
    return seats;
  }

  @Override
  public List<ManagedChassis> chassis() {
    return chassis;
  }

  @Override
  public List<MutexProvider> providers() {
    return services.providers().get();
  }

  @Override
  public Optional<RingBuilder> ringBuilder() {
    return services.ringBuilder().get();
  }

  @Override
  public void record(String kind, String message) {
    services.herald().record(kind, voice.region(), message);
  }

  @Override
  public void wake() {
    wake.run();
  }

  private void lookAround() {
    lookAt = nowMillis() + 5 * Timing.STEP;
    Stream<BoardName> boards =
        Stream.concat(
            Stream.of(services.board()),
            services.instances().instances().stream().map(CnmsInstance::board));
    seats =
        services.peers().addressOf(services.board()).isEmpty()
            ? List.of()
            : boards
                .distinct()
                .flatMap(board -> services.peers().addressOf(board).stream())
                .limit(Member.MOST_SEATS)
                .toList();
    services.site().get().ifPresent(site -> chassis = managed(site));
    raise(coordinator.secretary().alarms());
  }

  private List<ManagedChassis> managed(Site site) {
    return site.regions().stream()
        .filter(region -> region.name().equals(voice.region().text()))
        .flatMap(region -> region.chassis().stream())
        .flatMap(name -> site.find(name).stream())
        .map(ManagedChassis::of)
        .toList();
  }

  private void raise(List<Alarm> current) {
    if (!current.equals(alarms)) {
      alarms = current;
      services.herald().setAlarms(current);
    }
  }
}
