package rioja.fabric.mport;

/** The 32-bit registers of one device. Each call is one maintenance transaction. */
public interface Registers {
  /**
   * Reads a register.
   *
   * @throws FabricException if no value came back
   */
  int read(int offset);

  /**
   * Writes a register. Only reading it back tells what happened: a write that throws may have taken
   * effect, and some adapters report success for a write that was lost.
   *
   * @throws FabricException if the write was not acknowledged
   */
  void write(int offset, int value);
}
