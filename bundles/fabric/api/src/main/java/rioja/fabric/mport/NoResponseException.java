package rioja.fabric.mport;

import rioja.fabric.DeviceId;

/** A request or its response was lost. Which of the two, nobody can tell. */
public final class NoResponseException extends FabricException {
  private static final long serialVersionUID = 1L;

  public NoResponseException(DeviceId destination, int hops, int offset) {
    super("no response from %s at hop %d, register 0x%X".formatted(destination, hops, offset));
  }
}
