package rioja.mport.linux;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.mport.DirectIo;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.Registers;
import rioja.platform.Subscription;

/** An adapter behind Linux's {@code /dev/rio_mportN}. */
@Component(
    service = Mport.class,
    immediate = true,
    configurationPid = "rioja.mport.linux",
    configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = LinuxMport.Config.class)
public final class LinuxMport implements Mport, AutoCloseable {
  /** The settings under {@code rioja.mport.linux}. */
  @ObjectClassDefinition(name = "Linux mport")
  public @interface Config {
    @AttributeDefinition(description = "The adapter's character device.")
    String device() default "/dev/rio_mport0";
  }

  private final Transactions transactions;
  private final EventPump events;
  private final Dma dma;

  @Activate
  public LinuxMport(Config config) {
    this(Path.of(config.device()));
  }

  public LinuxMport(Path device) {
    this(Machine.real(), device);
  }

  LinuxMport(Machine machine, Path device) {
    Supplier<DeviceFile> opener = () -> DeviceFile.open(machine, device);
    transactions = new Transactions(opener);
    dma = new Dma(machine.libc(), opener);
    events = new EventPump(opener);
    events.start();
  }

  @Override
  public IdSize idSize() {
    return transactions.idSize();
  }

  @Override
  public Registers local() {
    return transactions.local();
  }

  @Override
  public Registers remote(DeviceId destination, int hops) {
    checkRange("a hop count", hops, 0xFF);
    return new Registers() {
      @Override
      public int read(int offset) {
        int[] block = {0};
        readBlock(offset, block);
        return block[0];
      }

      @Override
      public void readBlock(int offset, int[] block) {
        transactions.remote(Ioctl.MPORT_MAINT_READ_REMOTE, destination, hops, offset, block);
      }

      @Override
      public void write(int offset, int value) {
        transactions.remote(Ioctl.MPORT_MAINT_WRITE_REMOTE, destination, hops, offset, value);
      }
    };
  }

  @Override
  public void ring(DeviceId destination, int payload) {
    checkRange("a doorbell's payload", payload, 0xFFFF);
    transactions.ring(destination, payload);
  }

  @Override
  public Subscription listen(Consumer<MportEvent> listener) {
    return events.listen(listener);
  }

  @Override
  public Optional<DirectIo> directIo() {
    return dma.exists() ? Optional.of(dma) : Optional.empty();
  }

  @Deactivate
  @Override
  public void close() {
    events.close();
    transactions.close();
    dma.close();
  }

  private static void checkRange(String what, int value, int highest) {
    if (value < 0 || value > highest) {
      throw new IllegalArgumentException(
          "%s lies between 0 and %d, not %d".formatted(what, highest, value));
    }
  }
}
