package rioja.mport.twin;

import java.nio.ByteBuffer;
import java.util.Objects;
import rioja.fabric.DeviceId;
import rioja.fabric.mport.DirectIo;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.InboundWindow;
import rioja.fabric.mport.MportUnavailableException;
import rioja.fabric.mport.TransferTime;

/** Windows and transfers, on a line of their own so that no heartbeat queues behind them. */
final class TwinDirectIo implements DirectIo, AutoCloseable {
  private final TwinAddress twin;
  private final Line line;

  TwinDirectIo(TwinAddress twin) {
    this.twin = twin;
    this.line = new Line(twin);
  }

  @Override
  public InboundWindow openWindow(int bytes) {
    DirectIo.checkSize(bytes);
    Reply reply = line.exchange(Request.of(Request.Op.OPEN_WINDOW, bytes));
    require(reply, "all of the adapter's inbound windows are in use");
    return new Window(reply.number(), bytes);
  }

  @Override
  public TransferTime write(DeviceId destination, long address, ByteBuffer data) {
    DirectIo.checkSize(data.remaining());
    if (destination.compareTo(line.idSize().probe()) > 0) {
      throw new FabricException("the adapter sends 8-bit IDs and cannot reach " + destination);
    }
    Request request =
        new Request(Request.Op.TRANSFER, destination.value(), 0, 0, data.remaining(), address);
    Reply reply = line.exchange(request, data);
    if (reply.status() == Reply.Status.NO_RESPONSE) {
      throw new FabricException(destination + " did not acknowledge the transfer");
    }
    require(reply, "%s has no window for the transfer to 0x%X".formatted(destination, address));
    return new TransferTime(reply.number(), true);
  }

  @Override
  public void close() {
    line.close();
  }

  private void require(Reply reply, String otherwise) {
    if (reply.status() == Reply.Status.PULLED) {
      throw twin.pulled();
    }
    if (reply.status() != Reply.Status.OK) {
      throw new FabricException(otherwise);
    }
  }

  private final class Window implements InboundWindow {
    private final long address;
    private final int bytes;

    Window(long address, int bytes) {
      this.address = address;
      this.bytes = bytes;
    }

    @Override
    public long address() {
      return address;
    }

    @Override
    public byte[] read(int offset, int length) {
      DirectIo.checkSize(length);
      Objects.checkFromIndexSize(offset, length, bytes);
      Reply reply =
          line.exchange(new Request(Request.Op.READ_WINDOW, 0, 0, offset, length, address));
      require(reply, "the window at 0x%X is closed".formatted(address));
      return reply.tail().array();
    }

    @Override
    public void close() {
      try {
        line.exchange(new Request(Request.Op.CLOSE_WINDOW, 0, 0, 0, 0, address));
      } catch (MportUnavailableException lineLost) {
        // The twin closes the windows of a line that it loses.
      }
    }
  }
}
