package rioja.mutex.token;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;

/** A token for each lock. The epochs are repairs R5 and R6: each has new tokens and a live ring. */
final class TokenMutex implements Mutex<TokenMessage> {
  private final Circle circle;
  private final Map<LockName, Station> stations = new TreeMap<>();

  TokenMutex(Circle circle) {
    this.circle = circle;
  }

  @Override
  public Class<TokenMessage> messageType() {
    return TokenMessage.class;
  }

  @Override
  public void ask(LockName lock) {
    station(lock).ask();
  }

  @Override
  public void leave(LockName lock) {
    station(lock).leave();
  }

  @Override
  public void receive(RegionName sender, TokenMessage message) {
    if (message instanceof TokenMessage.Request request) {
      station(message.lock()).hear(request);
    } else if (message instanceof TokenMessage.Token token) {
      station(message.lock()).take(token);
    }
  }

  @Override
  public void tick() {
    stations.values().forEach(Station::resendIfDue);
  }

  @Override
  public List<LockName> tokens() {
    return stations.keySet().stream().filter(lock -> station(lock).hasToken()).toList();
  }

  private Station station(LockName lock) {
    return stations.computeIfAbsent(lock, name -> new Station(name, circle));
  }
}
