package rioja.twin;

/** A device in a {@link Blueprint}. */
public sealed interface Part {
  String name();

  /** What its identity register holds. */
  int identity();

  /** Whether it has the Gen3 register layout, and with it IDLE3 and the port-reset command. */
  boolean gen3();

  /**
   * A switch.
   *
   * @param ports one more than its highest port number
   * @param routeLimit the highest ID in the table of a standard switch
   */
  record Switch(
      String name, SwitchModel model, int identity, int ports, int routeLimit, boolean gen3)
      implements Part {
    public Switch {
      int room = SerialBlock.mostPorts(gen3);
      if (ports < 1 || ports > room) {
        throw new IllegalArgumentException(name + " can have 1 to " + room + " ports");
      }
    }

    public static Switch of(String name, SwitchModel model) {
      int routeLimit = model == SwitchModel.STANDARD ? 0xFFFF : 0xFF;
      return new Switch(name, model, model.identity(), model.ports(), routeLimit, model.gen3());
    }
  }

  /**
   * An endpoint with one port.
   *
   * @param resetId its ID after a reset, which a fixed endpoint keeps for ever
   */
  record Endpoint(String name, Kind kind, int identity, int resetId, boolean gen3) implements Part {
    private static final int NO_VENDOR = 0x0001_FFFF;
    private static final int TSI721 = 0x80AB_0038;

    public static Endpoint payload(String name) {
      return new Endpoint(name, Kind.PAYLOAD, NO_VENDOR, 0xFFFF, false);
    }

    public static Endpoint controller(String name) {
      return new Endpoint(name, Kind.CONTROLLER, TSI721, 0xFFFF, false);
    }

    public static Endpoint fixed(String name, int id) {
      return new Endpoint(name, Kind.FIXED, NO_VENDOR, id, false);
    }
  }

  /** The kinds of endpoint. */
  enum Kind {
    /** Waits to be given an ID and enabled. */
    PAYLOAD,
    /** An FPGA that starts enabled and answers no maintenance request. */
    FIXED,
    /** Starts like a payload endpoint, and has an {@link Adapter}. */
    CONTROLLER
  }
}
