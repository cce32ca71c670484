package rioja.mutex.quorum;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;

/** For each lock, a region is a requester to its own quorum and an arbiter in those of others. */
final class QuorumMutex implements Mutex<Note> {
  private final Circle circle;
  private final List<RegionName> quorum;
  private final Map<LockName, Requester> requesters = new TreeMap<>();
  private final Map<LockName, Arbiter> arbiters = new TreeMap<>();

  QuorumMutex(Circle circle, List<RegionName> quorum) {
    this.circle = circle;
    this.quorum = quorum;
  }

  @Override
  public Class<Note> messageType() {
    return Note.class;
  }

  @Override
  public void ask(LockName lock) {
    requester(lock).ask();
  }

  @Override
  public void leave(LockName lock) {
    requester(lock).leave();
  }

  @Override
  public void receive(RegionName sender, Note note) {
    LockName lock = note.lock();
    switch (note.kind()) {
      case REQUEST -> arbiter(lock).request(sender, note.time());
      case RELINQUISH -> arbiter(lock).takeBack();
      case RELEASE -> arbiter(lock).release(note.entries());
      case GRANT -> requester(lock).granted(sender, note);
      case FAILED -> requester(lock).failed(sender);
      case INQUIRE -> requester(lock).inquired(sender);
    }
  }

  private Requester requester(LockName lock) {
    return requesters.computeIfAbsent(lock, name -> new Requester(name, circle, quorum));
  }

  private Arbiter arbiter(LockName lock) {
    return arbiters.computeIfAbsent(lock, name -> new Arbiter(name, circle));
  }
}
