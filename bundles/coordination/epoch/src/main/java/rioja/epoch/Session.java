package rioja.epoch;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.Circle;
import rioja.epoch.Epoch.Carried;
import rioja.epoch.Epoch.Participant;

/** This region's part in one epoch, from its decision until the region promises another. */
final class Session implements Circle, AutoCloseable {
  private final Epoch epoch;
  private final Post post;
  private final Surroundings surroundings;
  private final Tally tally;
  private final long began;
  private final List<RegionName> ring;
  private final Map<RegionName, Link> links = new HashMap<>();
  private final Set<Participant> participants;
  private final Set<Carried> carried;
  private final Queue<JsonNode> toSelf = new ArrayDeque<>();
  private final Turns turns = new Turns();
  private long now;

  Session(Epoch epoch, Post post, Surroundings surroundings, Tally tally) {
    this.epoch = epoch;
    this.post = post;
    this.surroundings = surroundings;
    this.tally = tally;
    began = surroundings.nowMillis();
    now = began;
    ring = epoch.order();
    participants = Set.copyOf(epoch.ring());
    carried = new LinkedHashSet<>(epoch.carried());
    ring.stream()
        .filter(region -> !region.equals(self()))
        .forEach(
            region -> links.put(region, new Link(message -> post.send(region, message), began)));
    surroundings.providers().stream()
        .filter(provider -> provider.name().equals(epoch.provider()))
        .findFirst()
        .ifPresent(provider -> turns.start(provider, this));
  }

  /** Sets the clock that the mutex and the links read. */
  void at(long millis) {
    now = millis;
  }

  Turns turns() {
    return turns;
  }

  boolean includes(Participant participant) {
    return participants.contains(participant);
  }

  void hear(RegionName sender, Message.Letter letter) {
    Link link = requireNonNull(links.get(sender));
    if (!link.take(letter)) {
      tally.drop(Tally.Drop.REPEATED);
    }
    for (Optional<Message.Letter> next = link.nextInOrder();
        next.isPresent();
        next = link.nextInOrder()) {
      if (!turns.deliver(sender, next.get().body())) {
        tally.drop(Tally.Drop.MALFORMED);
      }
    }
  }

  void hear(RegionName sender, Message.Beat beat) {
    Link link = requireNonNull(links.get(sender));
    if (!link.plausible(beat, now)) {
      tally.drop(Tally.Drop.MALFORMED);
    } else if (link.take(beat, now)) {
      carried.removeIf(
          each -> each.region().equals(sender) && !beat.carried().contains(each.lock()));
    } else {
      tally.drop(Tally.Drop.REPEATED);
    }
  }

  /** Delivers what the mutex has sent to itself, and says whether there was anything. */
  boolean deliverOwn() {
    boolean any = !toSelf.isEmpty();
    for (JsonNode body = toSelf.poll(); body != null; body = toSelf.poll()) {
      turns.deliver(self(), body);
    }
    return any;
  }

  Optional<Message.Beat> beatFor(RegionName region) {
    List<LockName> own =
        carried.stream().filter(each -> each.region().equals(self())).map(Carried::lock).toList();
    return Optional.ofNullable(links.get(region)).map(link -> link.beat(now, own));
  }

  /** The latest time at which a majority is known to have promised no other epoch. */
  long confirmedAt() {
    int others = epoch.members().size() / 2;
    if (others == 0) {
      return now;
    }
    long[] echoes = links.values().stream().mapToLong(Link::echo).sorted().toArray();
    return Math.min(now, echoes[echoes.length - others]);
  }

  boolean draining(LockName lock) {
    return carried.stream().anyMatch(each -> each.lock().equals(lock));
  }

  /** Frees the carried locks that this region no longer holds, and says whether there were any. */
  boolean drain(Predicate<LockName> held) {
    return carried.removeIf(each -> each.region().equals(self()) && !held.test(each.lock()));
  }

  boolean lostSomeone() {
    return links.values().stream().anyMatch(link -> link.silent(now));
  }

  /** A mutex that always fails must not spin through the epochs. */
  boolean spent() {
    return turns.spent() && !young();
  }

  /** Whether it is too early to tell who is silent. */
  boolean young() {
    return now - began < Timing.SILENCE;
  }

  @Override
  public long epoch() {
    return epoch.number();
  }

  @Override
  public RegionName self() {
    return post.self().region();
  }

  @Override
  public List<RegionName> ring() {
    return ring;
  }

  @Override
  public long nowMillis() {
    return now;
  }

  @Override
  public void send(RegionName receiver, Record message) {
    if (receiver.equals(self())) {
      toSelf.add(Turns.encode(message));
    } else {
      requireNonNull(links.get(receiver), "the receiver is not in the ring")
          .send(epoch(), Turns.encode(message), now);
      tally.letterTo(receiver);
    }
  }

  @Override
  public void enter(LockName lock, long count) {
    turns.enter(lock, Fence.of(epoch(), count));
  }

  @Override
  public void wake() {
    surroundings.wake();
  }

  @Override
  public void close() {
    turns.close();
  }
}
