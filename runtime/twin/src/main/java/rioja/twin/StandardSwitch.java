package rioja.twin;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One flat table for all ingress ports, and the standard hot-swap events. */
final class StandardSwitch extends Switch {
  private static final int NO_ROUTE = 0xFF;

  /** By the ID's high byte. Most are never written. */
  private final @Nullable RoutePage[] pages;

  StandardSwitch(Fabric fabric, Part.Switch part) {
    super(fabric, part);
    pages = new RoutePage[(part.routeLimit() >>> 8) + 1];
  }

  @Override
  void loadResetValues() {
    super.loadResetValues();
    Arrays.fill(pages, null);
  }

  @Override
  int features() {
    return RouteWindow.FEATURES;
  }

  @Override
  int lookUp(int ingress, int id) {
    return id > routeLimit ? defaultPort : entry(id);
  }

  @Override
  void setRoute(int ingress, int id, int exit) {
    setEntry(id, exit == NOWHERE ? NO_ROUTE : exit);
  }

  private int entry(int id) {
    RoutePage page = id > routeLimit ? null : pages[id >>> 8];
    return page == null ? NO_ROUTE : page.get(0, id & 0xFF);
  }

  private void setEntry(int id, int value) {
    if (id > routeLimit) {
      return;
    }
    RoutePage page =
        Objects.requireNonNullElseGet(pages[id >>> 8], () -> new RoutePage(1, NO_ROUTE));
    pages[id >>> 8] = page;
    reroute(0xFFFF, id, () -> page.set(ALL_PORTS, id & 0xFF, value));
  }

  @Override
  int read(int offset, int ingress) {
    return offset == RouteWindow.ENTRY
        ? RouteWindow.read(stored(RouteWindow.SELECT), this::entry)
        : super.read(offset, ingress);
  }

  @Override
  void write(int offset, int value) {
    if (offset == RouteWindow.ENTRY) {
      RouteWindow.write(stored(RouteWindow.SELECT), value, this::setEntry);
    } else {
      super.write(offset, value);
    }
  }

  @Override
  void linkChanged(Port port) {
    int event = hotSwapEvent(port);
    boolean armed = detect(errorRegister(ERROR_DETECT, port), event);
    if (has(errorRegister(ERROR_ENABLE, port), event)) {
      report(port, armed);
    }
  }
}
