package rioja.epoch;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;
import rioja.coordination.provider.MutexProvider;

/** A provider's mutex with nothing round it, so that a test decides what reaches it and when. */
@JsonIgnoreType
final class Peer implements Circle {
  static final LockName LOCK = new LockName("a");
  private static final ObjectMapper FIELDS =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.ALL, Visibility.NONE)
          .setVisibility(PropertyAccessor.FIELD, Visibility.ANY)
          .addMixIn(Circle.class, Peer.class);

  record Mail(int from, int to, Record message) {}

  final List<Mail> sent = new ArrayList<>();
  final List<Long> entries = new ArrayList<>();
  private final int index;
  private final List<RegionName> ring;
  private final Mutex<?> mutex;
  private long now;

  Peer(MutexProvider provider, int index, int size) {
    this.index = index;
    ring = IntStream.range(0, size).mapToObj(i -> new RegionName("r" + i)).toList();
    mutex = provider.start(this);
  }

  void ask() {
    mutex.ask(LOCK);
  }

  void leave() {
    mutex.leave(LOCK);
  }

  void receive(Mail mail) {
    receive(mutex, mail);
  }

  /** Lets every timer run out. */
  void timeOut() {
    now += 60_000;
    mutex.tick();
  }

  /** Every field of the mutex, except for when it resends. */
  String fingerprint() {
    return FIELDS.valueToTree(mutex).toString().replaceAll("\"resendAt\":[0-9]+", "");
  }

  @Override
  public long epoch() {
    return 1;
  }

  @Override
  public RegionName self() {
    return ring.get(index);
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
    sent.add(new Mail(index, ring.indexOf(receiver), message));
  }

  @Override
  public void enter(LockName lock, long count) {
    entries.add(count);
  }

  @Override
  public void wake() {}

  private <M> void receive(Mutex<M> typed, Mail mail) {
    typed.receive(ring.get(mail.from()), typed.messageType().cast(mail.message()));
  }
}
