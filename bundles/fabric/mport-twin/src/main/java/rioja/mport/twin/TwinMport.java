package rioja.mport.twin;

import java.util.Optional;
import java.util.function.Consumer;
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
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.platform.Subscription;

/** A controller's mport on a twin that runs in another process. */
@Component(
    immediate = true,
    configurationPid = "rioja.mport.twin",
    configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = TwinMport.Config.class)
public final class TwinMport implements Mport {
  /** The settings under the PID {@code rioja.mport.twin}. */
  @ObjectClassDefinition(name = "Rioja twin mport")
  public @interface Config {
    @AttributeDefinition(description = "Where the twin listens, as host:port")
    String address() default "";

    @AttributeDefinition(description = "This controller's name in the twin, such as c0/ctl0")
    String endpoint() default "";
  }

  private final TwinAddress twin;
  private final Line line;
  private final EventReader events;
  private final TwinDirectIo directIo;

  @Activate
  public TwinMport(Config config) {
    this(config.address(), config.endpoint());
  }

  TwinMport(String address, String endpoint) {
    twin = TwinAddress.of(address, endpoint);
    line = new Line(twin);
    directIo = new TwinDirectIo(twin);
    events = new EventReader(twin);
    events.start();
  }

  @Deactivate
  void deactivate() throws InterruptedException {
    line.close();
    directIo.close();
    events.stop();
  }

  @Override
  public IdSize idSize() {
    return line.idSize();
  }

  @Override
  public Registers local() {
    return registers(Request.Op.LOCAL_READ, Request.Op.LOCAL_WRITE, 0, 0);
  }

  @Override
  public Registers remote(DeviceId destination, int hops) {
    return registers(Request.Op.REMOTE_READ, Request.Op.REMOTE_WRITE, destination.value(), hops);
  }

  @Override
  public void ring(DeviceId destination, int payload) {
    send(new Request(Request.Op.RING, destination.value(), 0, 0, payload));
  }

  @Override
  public Subscription listen(Consumer<MportEvent> listener) {
    return events.listen(listener);
  }

  @Override
  public Optional<DirectIo> directIo() {
    return Optional.of(directIo);
  }

  private Registers registers(Request.Op read, Request.Op write, int destination, int hops) {
    return new Registers() {
      @Override
      public int read(int offset) {
        return transact(new Request(read, destination, hops, offset, 0)).value();
      }

      @Override
      public void readBlock(int offset, int[] block) {
        if (read == Request.Op.LOCAL_READ) {
          Registers.super.readBlock(offset, block);
        } else {
          int bytes = Integer.BYTES * block.length;
          transact(new Request(Request.Op.READ_BLOCK, destination, hops, offset, bytes))
              .tail()
              .asIntBuffer()
              .get(block);
        }
      }

      @Override
      public void write(int offset, int value) {
        transact(new Request(write, destination, hops, offset, value));
      }
    };
  }

  private Reply transact(Request request) {
    Reply reply = send(request);
    if (reply.status() == Reply.Status.NO_RESPONSE) {
      throw new NoResponseException(
          new DeviceId(request.destination()), request.hops(), request.offset());
    }
    return reply;
  }

  private Reply send(Request request) {
    Reply reply = line.exchange(request);
    return switch (reply.status()) {
      case OK, NO_RESPONSE -> reply;
      case BAD_REQUEST, NO_WINDOW ->
          throw new IllegalArgumentException(
              "0x%X is not the offset of a register".formatted(request.offset()));
      case PULLED -> throw twin.pulled();
    };
  }
}
