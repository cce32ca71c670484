package rioja.twin;

import org.jspecify.annotations.Nullable;

/** The link layer of one port: training, gates, ackIDs and error states. */
final class Port {
  static final int PORT_ERROR = 0x4;
  static final int PORT_WRITE_PENDING = 0x10;
  static final int PORT_WRITE_DISABLE = 0x20;
  static final int INPUT_STOPPED = 0x100;
  static final int INPUT_ERROR_SEEN = 0x200;
  static final int OUTPUT_STOPPED = 0x1_0000;
  static final int OUTPUT_ERROR_SEEN = 0x2_0000;
  static final int FAILED = 0x0200_0000;
  static final int IDLE2_ENABLE = 0x4000_0000;

  static final int LOCKOUT = 0x2;
  static final int INPUT_ENABLE = 0x20_0000;
  static final int OUTPUT_ENABLE = 0x40_0000;
  static final int DISABLE = 0x80_0000;
  static final int ENABLES = INPUT_ENABLE | OUTPUT_ENABLE;

  private static final int WIDTH_OVERRIDE = 0x0700_0000;
  private static final int STOPPED = INPUT_STOPPED | OUTPUT_STOPPED;

  final Device device;
  final int number;

  /** Tells this port from all others of the twin, for use in bit sets. */
  final int index;

  /** The bits of the status register that do not follow from the state of the link. */
  int status = IDLE2_ENABLE;

  int control;
  int inbound;
  int outbound;
  int linkResponse;
  Training training = Training.USUAL;

  /** The far end, while the link is up. */
  @Nullable Port peer;

  /** The far end, while data passes both ways. */
  @Nullable Port dataPeer;

  /** The far end of the cable, whether or not the link is up. */
  private @Nullable Port cabled;

  Port(Device device, int number, int index) {
    this.device = device;
    this.number = number;
    this.index = index;
  }

  void plug(Port far, Training offered) {
    cabled = far;
    far.cabled = this;
    training = device.gen3 && far.device.gen3 ? offered : offered.beforeGen3();
    far.training = training;
    train();
  }

  void unplug() {
    dropLink();
    if (cabled != null) {
      cabled.cabled = null;
      cabled = null;
    }
  }

  /** Brings the link up, if it has a cable and neither end is disabled. */
  void train() {
    Port far = cabled;
    if (far == null || peer != null || ((control | far.control) & DISABLE) != 0) {
      return;
    }
    linkCameUp(far);
    far.linkCameUp(this);
    meetTraffic();
  }

  void dropLink() {
    Port far = peer;
    if (far != null) {
      linkWentDown();
      far.linkWentDown();
      review();
    }
  }

  private void linkCameUp(Port far) {
    peer = far;
    inbound &= training.idle().ackIdMask;
    outbound &= training.idle().ackIdMask;
    device.linkChanged(this);
  }

  private void linkWentDown() {
    peer = null;
    status &= ~STOPPED;
    if ((control & DISABLE) == 0) {
      device.linkChanged(this);
    }
  }

  /** Sends one packet over the link. Returns the port that took it, or null if none did. */
  @Nullable Port send(boolean data) {
    Port far = peer;
    if (far == null || !admits(far, data) || (status & OUTPUT_STOPPED) != 0) {
      return null;
    }
    if (outbound != far.inbound) {
      stopOnAckId(far);
      review();
      return null;
    }
    // A sender whose ackID is right releases a stopped input with a link request of its own.
    far.status &= ~INPUT_STOPPED;
    outbound = (outbound + 1) & training.idle().ackIdMask;
    far.inbound = outbound;
    return far;
  }

  /** The port that would take a data packet from this one. Nothing is sent. */
  @Nullable Port dataWouldReach() {
    Port far = peer;
    boolean passes =
        far != null
            && admits(far, true)
            && (status & OUTPUT_STOPPED) == 0
            && outbound == far.inbound;
    return passes ? far : null;
  }

  private boolean admits(Port far, boolean data) {
    if (((control | far.control) & LOCKOUT) != 0) {
      return false;
    }
    return !data || ((control & OUTPUT_ENABLE) != 0 && (far.control & INPUT_ENABLE) != 0);
  }

  private void stopOnAckId(Port far) {
    status |= OUTPUT_STOPPED | OUTPUT_ERROR_SEEN | PORT_ERROR;
    far.status |= INPUT_STOPPED | INPUT_ERROR_SEEN;
    far.device.sawUnexpectedAckId(far);
  }

  /** A switch always has data for an open link, so ackIDs that disagree there show at once. */
  void meetTraffic() {
    Port far = peer;
    if (far != null) {
      offerTraffic(far);
      far.offerTraffic(this);
    }
    review();
  }

  private void offerTraffic(Port far) {
    if (device instanceof Switch && admits(far, true) && outbound != far.inbound) {
      stopOnAckId(far);
    }
  }

  void setControl(int value) {
    int changed = control ^ value;
    control = value;
    if ((changed & value & DISABLE) != 0) {
      dropLink();
      device.portWasDisabled(this);
    } else if ((changed & WIDTH_OVERRIDE) != 0) {
      dropLink();
    }
    train();
    if ((changed & (ENABLES | LOCKOUT)) != 0) {
      meetTraffic();
    }
  }

  void setInbound(int ackId) {
    inbound = ackId;
    review();
  }

  /** Software's word on what to send next also ends an output error-stop. */
  void setOutbound(int ackId) {
    outbound = ackId;
    status &= ~OUTPUT_STOPPED;
    review();
  }

  /** Sends an input-status request. Returns the partner's status bits from before it arrived. */
  int askInputStatus(Port far) {
    int before = far.status;
    far.status &= ~INPUT_STOPPED;
    status &= ~OUTPUT_STOPPED;
    review();
    return before;
  }

  /** Resets this end of the link alone. Its registers keep their values. */
  void restart() {
    dropLink();
    inbound = 0;
    outbound = 0;
    device.fabric.countPortReset();
    train();
  }

  /** Obeys a partner's request to reset this port, after which both ends count from 0. */
  void resetFor(Port partner) {
    dropLink();
    control = 0;
    partner.inbound = 0;
    partner.outbound = 0;
    restart();
  }

  /** Takes the state that a reset of the whole device leaves. The link must be down. */
  void clear(int resetControl) {
    status = IDLE2_ENABLE;
    control = resetControl;
    inbound = 0;
    outbound = 0;
    linkResponse = 0;
  }

  /** Tells the watch if the link has begun or ceased to carry data. */
  private void review() {
    Port far = dataWouldReach();
    Port now = far != null && far.dataWouldReach() != null ? far : null;
    Port before = dataPeer;
    if (now != null && before == null) {
      dataPeer = now;
      now.dataPeer = this;
      device.fabric.watch.linkOpened(this, now);
    } else if (now == null && before != null) {
      dataPeer = null;
      before.dataPeer = null;
      device.fabric.watch.linkClosed(this, before);
    }
  }

  End.Pin pin() {
    return new End.Pin(device.name, number);
  }
}
