package rioja.twin;

import java.util.ArrayDeque;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;

/**
 * A controller's way into the twin. It stays valid while the controller is pulled and put back.
 * While the controller is out, every access throws {@link IllegalStateException}.
 */
public final class Adapter {
  /** How many events wait unread before newer ones are dropped, as in Linux. */
  public static final int QUEUE_LENGTH = 14;

  private static final int REGISTER_SPACE = 0x100_0000;

  private final Fabric fabric;
  private final String name;
  private final Queue<Event> events = new ArrayDeque<>();
  private Runnable onEvent = () -> {};

  Adapter(Fabric fabric, String name) {
    this.fabric = fabric;
    this.name = name;
  }

  /** Whether an offset names a register: a multiple of 4 within 16 MiB. */
  public static boolean isRegister(int offset) {
    return offset >= 0 && offset < REGISTER_SPACE && offset % 4 == 0;
  }

  static int checked(int offset) {
    if (!isRegister(offset)) {
      throw new IllegalArgumentException("0x%X is not the offset of a register".formatted(offset));
    }
    return offset;
  }

  /** Whether a window or a transfer can have this many bytes. */
  public static boolean isSize(int bytes) {
    return bytes > 0 && bytes <= Window.MOST_BYTES;
  }

  private static int checkedSize(int bytes) {
    if (!isSize(bytes)) {
      throw new IllegalArgumentException("no window or transfer has " + bytes + " bytes");
    }
    return bytes;
  }

  public boolean fitted() {
    return fabric.devices.containsKey(name);
  }

  /** The size of the IDs in its packets. */
  public int idBits() {
    return fabric.wideIds ? 16 : 8;
  }

  public int readLocal(int offset) {
    return self().read(checked(offset), 0);
  }

  public void writeLocal(int offset, int value) {
    self().write(checked(offset), value);
    fabric.settleWrite();
    fabric.settle();
  }

  /** Reads a remote register. The result is empty if no response came. */
  public OptionalInt read(int destination, int hops, int offset) {
    return fabric.transact(self(), destination, hops, false, checked(offset), 0);
  }

  /** Writes a remote register. Returns whether a response came. */
  public boolean write(int destination, int hops, int offset, int value) {
    return fabric.transact(self(), destination, hops, true, checked(offset), value).isPresent();
  }

  /** Sends a doorbell. Returns whether a response came. */
  public boolean ring(int destination, int payload) {
    return fabric.ring(self(), destination, payload & 0xFFFF);
  }

  /** Opens zeroed memory to the fabric. The result is empty if all windows are in use. */
  public Optional<Window> openWindow(int bytes) {
    return self().openWindow(checkedSize(bytes));
  }

  /** Begins a write to another endpoint's memory. Nothing is sent yet. */
  public Transfer transfer(int destination, long address, int bytes) {
    return new Transfer(self(), destination, address, checkedSize(bytes));
  }

  /** Takes the oldest event that waits. */
  public Optional<Event> nextEvent() {
    return Optional.ofNullable(events.poll());
  }

  /** Sets what runs whenever an event is queued. It may only call {@link #nextEvent}. */
  public void onEvent(Runnable action) {
    onEvent = action;
  }

  void receive(Event event) {
    if (events.size() < QUEUE_LENGTH) {
      events.add(event);
      onEvent.run();
    }
  }

  void forgetEvents() {
    events.clear();
  }

  private Endpoint self() {
    if (fabric.devices.get(name) instanceof Endpoint endpoint) {
      return endpoint;
    }
    throw new IllegalStateException(name + " is pulled");
  }
}
