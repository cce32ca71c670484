package rioja.simulation;

import java.util.function.Consumer;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.Registers;
import rioja.platform.Subscription;

/** An mport whose remote registers pass through a tap. */
public record TappedMport(Mport adapter, Tap tap) implements Mport {
  /** The hop count that a tap is given for the adapter's own registers. */
  public static final int LOCAL = -1;

  /** Stands between a caller and the registers at one place. */
  public interface Tap {
    Registers around(Registers device, DeviceId destination, int hops);
  }

  /** Registers that run {@code action} before each access. */
  public static Registers preceded(Registers device, Runnable action) {
    return new Registers() {
      @Override
      public int read(int offset) {
        action.run();
        return device.read(offset);
      }

      @Override
      public void write(int offset, int value) {
        action.run();
        device.write(offset, value);
      }
    };
  }

  @Override
  public IdSize idSize() {
    return adapter.idSize();
  }

  @Override
  public Registers local() {
    return tap.around(adapter.local(), DeviceId.SCOUT, LOCAL);
  }

  @Override
  public Registers remote(DeviceId destination, int hops) {
    return tap.around(adapter.remote(destination, hops), destination, hops);
  }

  @Override
  public void ring(DeviceId destination, int payload) {
    adapter.ring(destination, payload);
  }

  @Override
  public Subscription listen(Consumer<MportEvent> listener) {
    return adapter.listen(listener);
  }
}
