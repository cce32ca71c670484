package rioja.mport.linux;

/**
 * The requests that Rioja uses from {@code linux/rio_mport_cdev.h}, where each name has RIO_ in
 * front.
 */
enum Ioctl {
  MPORT_GET_PROPERTIES(4, Direction.READ, Structs.PROPERTIES_BYTES),
  MPORT_MAINT_READ_LOCAL(5, Direction.READ, Structs.MAINT_BYTES),
  MPORT_MAINT_WRITE_LOCAL(6, Direction.WRITE, Structs.MAINT_BYTES),
  MPORT_MAINT_READ_REMOTE(7, Direction.READ, Structs.MAINT_BYTES),
  MPORT_MAINT_WRITE_REMOTE(8, Direction.WRITE, Structs.MAINT_BYTES),
  ENABLE_DOORBELL_RANGE(9, Direction.WRITE, Structs.DOORBELL_FILTER_BYTES),
  DISABLE_DOORBELL_RANGE(10, Direction.WRITE, Structs.DOORBELL_FILTER_BYTES),
  ENABLE_PORTWRITE_RANGE(11, Direction.WRITE, Structs.PORT_WRITE_FILTER_BYTES),
  DISABLE_PORTWRITE_RANGE(12, Direction.WRITE, Structs.PORT_WRITE_FILTER_BYTES),
  SET_EVENT_MASK(13, Direction.WRITE, Integer.BYTES),
  MAP_INBOUND(17, Direction.BOTH, Structs.MAP_BYTES),
  TRANSFER(21, Direction.BOTH, Structs.TRANSACTION_BYTES);

  private enum Direction {
    READ,
    WRITE,
    BOTH
  }

  private final int index;
  private final Direction direction;
  private final int bytes;

  Ioctl(int index, Direction direction, int bytes) {
    this.index = index;
    this.direction = direction;
    this.bytes = bytes;
  }

  int number(Abi abi) {
    int way =
        switch (direction) {
          case READ -> abi.read;
          case WRITE -> abi.write;
          case BOTH -> abi.read | abi.write;
        };
    return way | bytes << 16 | 'm' << 8 | index;
  }
}
