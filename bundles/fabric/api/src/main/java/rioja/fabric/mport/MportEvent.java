package rioja.fabric.mport;

import rioja.fabric.DeviceId;

/** Something that arrived unasked. */
public sealed interface MportEvent {
  /** A switch's report that something happened at one of its ports. It is only a hint. */
  record PortWrite(int tag, int portErrors, int port, int logicalErrors) implements MportEvent {}

  /** Sixteen bits from another endpoint. */
  record Doorbell(DeviceId source, int payload) implements MportEvent {}
}
