package rioja.twin;

import org.jspecify.annotations.Nullable;

/** A {@link Link} as it is now: whole or cut, and plugged into two ports or not. */
final class Cable {
  End a;
  End b;
  boolean cut;
  final Training nominal;

  private Training training;
  private @Nullable Port portA;
  private @Nullable Port portB;

  Cable(Link link) {
    a = link.a();
    b = link.b();
    nominal = link.training();
    training = nominal;
  }

  /** Unplugs it, unless it is whole and already joins these two ports. */
  void leaveUnless(@Nullable Port first, @Nullable Port second) {
    if (cut || first != portA || second != portB) {
      unplug();
    }
  }

  void join(@Nullable Port first, @Nullable Port second) {
    if (!cut && portA == null && first != null && second != null) {
      portA = first;
      portB = second;
      first.plug(second, training);
    }
  }

  void unplug() {
    if (portA != null) {
      portA.unplug();
    }
    portA = null;
    portB = null;
  }

  void trainAs(Training training) {
    this.training = training;
    unplug();
  }
}
