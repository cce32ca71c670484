package rioja.fabric.driver;

/** Where a route table sends the packets for one ID. */
public sealed interface Exit {
  Exit DROP = new Drop();

  static Exit port(int number) {
    return new Port(number);
  }

  /** Out through one port. */
  record Port(int number) implements Exit {}

  /** Nowhere. */
  record Drop() implements Exit {}

  /** Something that Rioja never writes, such as a multicast mask or "use the default port". */
  record Other(int raw) implements Exit {}
}
