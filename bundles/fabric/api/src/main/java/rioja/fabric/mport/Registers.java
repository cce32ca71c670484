package rioja.fabric.mport;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The 32-bit registers of one device. Each access to one is a maintenance transaction. */
public interface Registers {
  /** The most registers in one block: few enough to keep no heartbeat waiting. */
  int LONGEST_BLOCK = 16;

  /**
   * Reads a register.
   *
   * @throws FabricException if no value came back
   */
  int read(int offset);

  /**
   * Fills a block of up to {@link #LONGEST_BLOCK} with consecutive registers. An adapter may do
   * that in one call to its driver.
   *
   * @throws FabricException if any value did not come back
   */
  default void readBlock(int offset, int[] block) {
    Arrays.setAll(block, n -> read(offset + Integer.BYTES * n));
  }

  /** Reads these registers in order, and neighbours among them as blocks. */
  default IntStream readAll(int... offsets) {
    int[] values = new int[offsets.length];
    for (int first = 0, end = 1; first < offsets.length; end++) {
      if (end == offsets.length
          || end - first == LONGEST_BLOCK
          || offsets[end] != offsets[end - 1] + Integer.BYTES) {
        int[] block = new int[end - first];
        readBlock(offsets[first], block);
        System.arraycopy(block, 0, values, first, block.length);
        first = end;
      }
    }
    return IntStream.of(values);
  }

  /**
   * Writes a register. Only reading it back tells what happened: a write that throws may have taken
   * effect, and some adapters report success for a write that was lost.
   *
   * @throws FabricException if the write was not acknowledged
   */
  void write(int offset, int value);
}
