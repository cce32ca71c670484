package rioja.fabric.registers;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import rioja.fabric.LinkMode;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.Registers;

/** One LP-serial port of a device. */
public record SerialPort(Registers device, RegisterMap map, int number) {
  private static final int LINK_REQUEST = 0x40;
  private static final int LINK_RESPONSE = 0x44;
  private static final int ACK_IDS = 0x48;
  private static final int CONTROL_2 = 0x54;
  private static final int STATUS = 0x58;
  private static final int CONTROL = 0x5C;
  private static final int OUTBOUND_ACK_IDS = 0x60;
  private static final int INBOUND_ACK_ID = 0x64;

  private static final int RESET_DEVICE = 3;
  private static final int INPUT_STATUS = 4;
  private static final int RESPONSE_VALID = 0x8000_0000;
  private static final int DISCARD_OUTSTANDING = 0x8000_0000;
  private static final int RESPONSE_POLLS = 8;
  private static final int WRITE_ATTEMPTS = 3;

  public PortStatus status() {
    return new PortStatus(read(STATUS));
  }

  /** Clears what was latched in {@code seen}, and nothing that has been latched since. */
  public void clear(PortStatus seen) {
    write(STATUS, seen.bits());
  }

  public PortControl control() {
    return new PortControl(read(CONTROL));
  }

  /** Where the control register lies in the device. */
  public int controlOffset() {
    return map.portRegister(number, CONTROL);
  }

  public PortGate gate() {
    return control().gate();
  }

  /**
   * Sets the gate and reads it back.
   *
   * @throws FabricException if it does not take
   */
  public void setGate(PortGate gate) {
    int control = read(CONTROL);
    for (int attempts = 0; gate.applyTo(control) != control; attempts++) {
      if (attempts == WRITE_ATTEMPTS) {
        throw new FabricException("port " + number + " does not become " + gate);
      }
      write(CONTROL, gate.applyTo(control));
      control = read(CONTROL);
    }
  }

  /** The width and rate at which the link trained. The rate is 0 if the device does not tell. */
  public LinkMode mode() {
    return mode(control());
  }

  /** The same, for a caller that has just read the control register. */
  public LinkMode mode(PortControl control) {
    int code = read(CONTROL_2) >>> 28;
    boolean known = code >= 1 && code <= LinkMode.RATES.size();
    return new LinkMode(control.lanes(), known ? LinkMode.RATES.get(code - 1) : 0);
  }

  /** Sends a link-request command to the partner. It passes a lockout. */
  public void linkRequest(int command) {
    write(LINK_REQUEST, command);
  }

  /**
   * Brings a link back whose ends disagree on ackIDs, and clears the errors at both ends. A pending
   * event stays pending, since it is the only sign that its port has yet to be re-armed.
   *
   * <p>The far end's registers can be written before its layout can be read, so a wrong {@code
   * partner} would damage another port. Give null if it is not certain: this end then adopts the
   * partner's inbound count and assumes that its outbound count is the same, which holds for a
   * partner that was just reset.
   *
   * @param partner the far end, at its own port number, reached through this port
   * @return whether the partner answered the link request
   */
  public boolean resynchronise(@Nullable SerialPort partner) {
    OptionalInt expected = map.softwareRecovery() ? askPartnersAckId() : OptionalInt.empty();
    if (expected.isEmpty()) {
      return false;
    }
    int mask = status().ackIdMask();
    int far = expected.getAsInt() & mask;
    boolean writable = partner != null && partner.map.softwareRecovery();
    int near = writable ? inboundAckId() : far;
    setAckIds(near, far);
    clear(status().withoutEvent());
    if (partner != null && writable) {
      partner.adoptAckIds(far, near, mask);
    }
    return true;
  }

  /**
   * Mends this end's half of a link whose other end belongs to another manager: it sends next what
   * the partner expects. Its inbound count stays, so both ends may do this at once and in any
   * order.
   */
  public void alignOutbound() {
    OptionalInt expected = partnerExpects();
    if (expected.isPresent()) {
      setAckIds(inboundAckId(), expected.getAsInt());
      clear(status().withoutEvent());
    }
  }

  /** The ackID that the partner expects next, if it tells. Its outbound count cannot be asked. */
  public OptionalInt partnerExpects() {
    OptionalInt told = map.softwareRecovery() ? askPartnersAckId() : OptionalInt.empty();
    return told.isPresent() ? OptionalInt.of(told.getAsInt() & status().ackIdMask()) : told;
  }

  /** The ackID that this port sends next. */
  public int outboundAckId() {
    return read(map.mapTwo() ? OUTBOUND_ACK_IDS : ACK_IDS) & status().ackIdMask();
  }

  /** Asks the partner to reset itself. A switch may take that to mean all of its ports. */
  public void resetPartner() {
    linkRequest(RESET_DEVICE);
  }

  /** Forgets the packets that a lost partner never acknowledged, and counts from 0 again. */
  public void discardOutstanding() {
    if (!map.softwareRecovery()) {
      return;
    }
    write(map.mapTwo() ? OUTBOUND_ACK_IDS : ACK_IDS, DISCARD_OUTSTANDING);
    if (map.mapTwo()) {
      write(INBOUND_ACK_ID, 0);
    }
  }

  /** Runs at the far end of the link that it mends, so each write here uses up an ackID itself. */
  private void adoptAckIds(int inbound, int outbound, int mask) {
    if (map.mapTwo()) {
      write(OUTBOUND_ACK_IDS, outbound << 12 | outbound);
    } else {
      setAckIds((inbound + 1) & mask, outbound);
    }
    // Only a request from this side releases the other side's stopped input.
    linkRequest(INPUT_STATUS);
    clear(status().withoutEvent());
  }

  private OptionalInt askPartnersAckId() {
    read(LINK_RESPONSE);
    linkRequest(INPUT_STATUS);
    for (int polls = 0; polls < RESPONSE_POLLS; polls++) {
      int response = read(LINK_RESPONSE);
      if ((response & RESPONSE_VALID) != 0) {
        return OptionalInt.of(response >>> 5 & 0xFFF);
      }
    }
    return OptionalInt.empty();
  }

  private int inboundAckId() {
    return map.mapTwo() ? read(INBOUND_ACK_ID) & 0xFFF : read(ACK_IDS) >>> 24 & 0x3F;
  }

  private void setAckIds(int inbound, int outbound) {
    if (map.mapTwo()) {
      write(OUTBOUND_ACK_IDS, outbound << 12 | outbound);
      write(INBOUND_ACK_ID, inbound);
    } else {
      write(ACK_IDS, inbound << 24 | outbound << 8 | outbound);
    }
  }

  private int read(int offset) {
    return device.read(map.portRegister(number, offset));
  }

  private void write(int offset, int value) {
    device.write(map.portRegister(number, offset), value);
  }
}
