package rioja.twin;

/** Something that reaches an {@link Adapter} unasked. */
public sealed interface Event {
  /** The four words of a switch's report. */
  record PortWrite(int tag, int portErrors, int port, int logicalErrors) implements Event {}

  /** Sixteen bits from the endpoint with the ID {@code source}. */
  record Doorbell(int source, int payload) implements Event {}
}
