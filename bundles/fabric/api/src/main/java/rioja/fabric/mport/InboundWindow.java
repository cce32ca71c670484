package rioja.fabric.mport;

/** Memory that other endpoints can write, until it is closed or its driver stops. */
public interface InboundWindow extends AutoCloseable {
  /** The RapidIO address of its first byte. */
  long address();

  /**
   * A copy of what a part of it holds now.
   *
   * @throws FabricException if the window is gone
   */
  byte[] read(int offset, int length);

  /** Never fails, and may be repeated. */
  @Override
  void close();
}
