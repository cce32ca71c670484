package rioja.twin;

import java.util.Arrays;

/** The switch chips that the twin models. */
public enum SwitchModel {
  /** No vendor's chip: only what the specification gives every switch. */
  STANDARD(0x0002_FFFF, 16, 16),
  CPS_1848(0x0374_0038, 18, 48),
  /** Its ports 8 and 9 do not exist. */
  CPS_1432(0x0375_0038, 16, 32),
  CPS_1616(0x0379_0038, 16, 16),
  RXS_2448(0x80E6_0038, 24, 48),
  RXS_1632(0x80E5_0038, 16, 32);

  private final int identity;
  private final int ports;
  private final int lanes;

  SwitchModel(int identity, int ports, int lanes) {
    this.identity = identity;
    this.ports = ports;
    this.lanes = lanes;
  }

  /** The chip with this identity, or {@link #STANDARD} if it is none of the others. */
  public static SwitchModel withIdentity(int identity) {
    return Arrays.stream(values())
        .filter(model -> model.identity == identity)
        .findFirst()
        .orElse(STANDARD);
  }

  public int identity() {
    return identity;
  }

  int ports() {
    return ports;
  }

  int lanes() {
    return lanes;
  }

  boolean gen3() {
    return this == RXS_2448 || this == RXS_1632;
  }

  boolean lacks(int port) {
    return this == CPS_1432 && (port == 8 || port == 9);
  }
}
