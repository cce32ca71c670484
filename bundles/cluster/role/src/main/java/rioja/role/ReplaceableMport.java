package rioja.role;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.MportUnavailableException;
import rioja.fabric.mport.Registers;
import rioja.platform.Subscription;

/** Stands for whichever mport driver is installed, so that its users outlast a replacement. */
final class ReplaceableMport implements Mport {
  private final List<Consumer<MportEvent>> listeners = new CopyOnWriteArrayList<>();
  private volatile @Nullable Mport driver;
  private Subscription events = () -> {};

  synchronized void use(Mport replacement) {
    events.close();
    events = replacement.listen(event -> listeners.forEach(listener -> listener.accept(event)));
    driver = replacement;
  }

  boolean uses(Mport candidate) {
    return candidate.equals(driver);
  }

  synchronized void drop(Mport leaving) {
    if (uses(leaving)) {
      driver = null;
      events.close();
      events = () -> {};
    }
  }

  @Override
  public IdSize idSize() {
    return driver().idSize();
  }

  @Override
  public Registers local() {
    return new LateBound(() -> driver().local());
  }

  @Override
  public Registers remote(DeviceId destination, int hops) {
    return new LateBound(() -> driver().remote(destination, hops));
  }

  @Override
  public void ring(DeviceId destination, int payload) {
    driver().ring(destination, payload);
  }

  @Override
  public Subscription listen(Consumer<MportEvent> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  private Mport driver() {
    Mport current = driver;
    if (current == null) {
      throw new MportUnavailableException(
          "no mport driver is running; configure rioja.mport.linux or rioja.mport.twin");
    }
    return current;
  }

  private record LateBound(Supplier<Registers> device) implements Registers {
    @Override
    public int read(int offset) {
      return device.get().read(offset);
    }

    @Override
    public void readBlock(int offset, int[] block) {
      device.get().readBlock(offset, block);
    }

    @Override
    public void write(int offset, int value) {
      device.get().write(offset, value);
    }
  }
}
