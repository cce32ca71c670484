package rioja.fabric.driver;

/** Where a route table sends the packets for one ID. */
public sealed interface Exit {
  Exit DROP = new Drop();

  static Exit port(int number) {
    return new Port(number);
  }

  /**
   * The value of a table entry on a chip that writes ports as they are and {@code drop} for none.
   */
  static int encode(Exit exit, int drop) {
    if (exit instanceof Other) {
      throw new IllegalArgumentException("only a port or a drop can be written, not " + exit);
    }
    return exit instanceof Port port ? port.number() : drop;
  }

  /** Out through one port. */
  record Port(int number) implements Exit {}

  /** Nowhere. */
  record Drop() implements Exit {}

  /** Something that Rioja never writes, such as a multicast mask or "use the default port". */
  record Other(int raw) implements Exit {}
}
