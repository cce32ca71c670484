package rioja.cnms.component;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import rioja.fabric.routing.RoutingEngine;

/** The installed routing engines, and the name of the chosen one. Any thread may change them. */
public final class Engines {
  private final List<RoutingEngine> installed = new CopyOnWriteArrayList<>();
  private volatile String name;

  public Engines(String name) {
    this.name = name;
  }

  public void add(RoutingEngine engine) {
    installed.add(0, engine);
  }

  void remove(RoutingEngine engine) {
    installed.remove(engine);
  }

  void choose(String next) {
    name = next;
  }

  String name() {
    return name;
  }

  Optional<RoutingEngine> chosen() {
    return installed.stream().filter(engine -> engine.name().equals(name)).findFirst();
  }
}
