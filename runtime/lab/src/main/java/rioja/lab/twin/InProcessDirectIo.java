package rioja.lab.twin;

import java.nio.ByteBuffer;
import java.util.function.Supplier;
import rioja.fabric.DeviceId;
import rioja.fabric.mport.DirectIo;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.InboundWindow;
import rioja.fabric.mport.TransferTime;
import rioja.twin.Adapter;
import rioja.twin.Transfer;
import rioja.twin.Twin;
import rioja.twin.Window;

/** A controller's windows and transfers on a twin in the same process. */
record InProcessDirectIo(Twin twin, Supplier<Adapter> adapter) implements DirectIo {
  @Override
  public InboundWindow openWindow(int bytes) {
    synchronized (twin) {
      return adapter
          .get()
          .openWindow(bytes)
          .map(window -> new Opened(twin, window))
          .orElseThrow(
              () -> new FabricException("all of the adapter's inbound windows are in use"));
    }
  }

  @Override
  public TransferTime write(DeviceId destination, long address, ByteBuffer data) {
    synchronized (twin) {
      Transfer transfer = adapter.get().transfer(destination.value(), address, data.remaining());
      return switch (transfer.send(data).outcome()) {
        case ACKNOWLEDGED -> new TransferTime(transfer.nanos(), true);
        case REFUSED -> throw new FabricException(destination + " has no window for the transfer");
        case NO_RESPONSE ->
            throw new FabricException(destination + " did not acknowledge the transfer");
      };
    }
  }

  private record Opened(Twin twin, Window window) implements InboundWindow {
    @Override
    public long address() {
      return window.address();
    }

    @Override
    public byte[] read(int offset, int length) {
      synchronized (twin) {
        return window.read(offset, length);
      }
    }

    @Override
    public void close() {
      synchronized (twin) {
        window.close();
      }
    }
  }
}
