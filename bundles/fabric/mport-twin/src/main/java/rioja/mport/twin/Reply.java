package rioja.mport.twin;

import java.nio.ByteBuffer;
import java.util.Optional;
import rioja.fabric.DeviceId;
import rioja.fabric.mport.MportEvent;

/**
 * The twin's answer to a request.
 *
 * @param tail the bytes that followed the frame
 */
record Reply(ByteBuffer frame, ByteBuffer tail) {
  private static final int PORT_WRITE = 0x40;
  private static final int DOORBELL = 0x41;

  /** How a request ended. */
  enum Status {
    OK,
    NO_RESPONSE,
    BAD_REQUEST,
    PULLED,
    NO_WINDOW
  }

  Status status() {
    return switch (frame.get(1)) {
      case 0 -> Status.OK;
      case 1 -> Status.NO_RESPONSE;
      case 3 -> Status.PULLED;
      case 4 -> Status.NO_WINDOW;
      default -> Status.BAD_REQUEST;
    };
  }

  int value() {
    return frame.getInt(12);
  }

  /** A window's address, or a transfer's nanoseconds. */
  long number() {
    return frame.getLong(16);
  }

  /** Whether this is an event, or carries the sequence number of the request. */
  boolean answers(char sequence) {
    return frame.getChar(2) == sequence || event().isPresent();
  }

  Optional<MportEvent> event() {
    return switch (frame.get(0)) {
      case PORT_WRITE ->
          Optional.of(
              new MportEvent.PortWrite(
                  frame.getInt(16), frame.getInt(20), frame.getInt(24) & 0xFF, frame.getInt(28)));
      case DOORBELL ->
          Optional.of(new MportEvent.Doorbell(new DeviceId(frame.getChar(4)), value()));
      default -> Optional.empty();
    };
  }
}
