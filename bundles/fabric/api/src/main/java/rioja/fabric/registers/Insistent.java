package rioja.fabric.registers;

import java.util.function.IntSupplier;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;

/** Repeats a transaction that got no response. Only for writes that may safely happen twice. */
public record Insistent(Registers device) implements Registers {
  static final int ATTEMPTS = 3;

  @Override
  public int read(int offset) {
    return insist(() -> device.read(offset));
  }

  @Override
  public void write(int offset, int value) {
    insist(
        () -> {
          device.write(offset, value);
          return value;
        });
  }

  private static int insist(IntSupplier transaction) {
    for (int attempt = 1; ; attempt++) {
      try {
        return transaction.getAsInt();
      } catch (NoResponseException lost) {
        if (attempt == ATTEMPTS) {
          throw lost;
        }
      }
    }
  }
}
