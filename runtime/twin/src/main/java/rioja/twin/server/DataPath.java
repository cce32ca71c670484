package rioja.twin.server;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.twin.Adapter;
import rioja.twin.Transfer;
import rioja.twin.Window;

/** One client's windows and transfers. Its windows close when it goes, as they do in Linux. */
final class DataPath implements AutoCloseable {
  /** A transfer holds the twin for this much at a time, so that heartbeats pass in between. */
  private static final int BURST_BYTES = 32 * Transfer.PAYLOAD_BYTES;

  private final TwinServer server;
  private final ReadableByteChannel channel;
  private final Map<Long, Window> windows = new HashMap<>();

  DataPath(TwinServer server, ReadableByteChannel channel) {
    this.server = server;
    this.channel = channel;
  }

  static boolean serves(Frame request) {
    return request.op() >= Frame.OPEN_WINDOW && request.op() <= Frame.TRANSFER;
  }

  Frame answer(Frame request, @Nullable Adapter adapter) throws IOException {
    boolean sound = request.op() == Frame.CLOSE_WINDOW || Adapter.isSize(request.value());
    if (adapter != null && sound) {
      return request.op() == Frame.TRANSFER
          ? transfer(request, adapter)
          : server.call(twin -> useWindow(request, adapter));
    }
    if (request.op() == Frame.TRANSFER) {
      throw new IOException("the bytes after a bad transfer cannot be told from frames");
    }
    return request.reply(Frame.BAD_REQUEST);
  }

  @Override
  public void close() {
    server.run(twin -> windows.values().forEach(Window::close));
  }

  private Frame useWindow(Frame request, Adapter adapter) {
    if (request.op() == Frame.OPEN_WINDOW) {
      return adapter.fitted() ? open(request, adapter) : request.reply(Frame.PULLED);
    }
    Window window = windows.get(request.address());
    if (window == null) {
      return request.reply(Frame.NO_WINDOW);
    }
    if (request.op() == Frame.CLOSE_WINDOW) {
      windows.remove(window.address());
      window.close();
      return request.reply(Frame.OK);
    }
    return window.holds(request.offset(), request.value())
        ? request.replyFollowedBy(window.read(request.offset(), request.value()))
        : request.reply(Frame.BAD_REQUEST);
  }

  private Frame open(Frame request, Adapter adapter) {
    Optional<Window> opened = adapter.openWindow(request.value());
    opened.ifPresent(window -> windows.put(window.address(), window));
    return opened
        .map(window -> request.replyWith(window.address()))
        .orElseGet(() -> request.reply(Frame.NO_WINDOW));
  }

  private Frame transfer(Frame request, Adapter adapter) throws IOException {
    Optional<Transfer> begun =
        server.call(
            twin ->
                adapter.fitted()
                    ? Optional.of(
                        adapter.transfer(request.id(), request.address(), request.value()))
                    : Optional.empty());
    for (int left = request.value(); left > 0; left -= BURST_BYTES) {
      ByteBuffer burst = Frame.readBytes(channel, Math.min(left, BURST_BYTES));
      begun.ifPresent(transfer -> server.run(twin -> transfer.send(burst)));
    }
    if (begun.isEmpty()) {
      return request.reply(Frame.PULLED);
    }
    return switch (begun.get().outcome()) {
      case ACKNOWLEDGED -> request.replyWith(begun.get().nanos());
      case REFUSED -> request.reply(Frame.NO_WINDOW);
      case NO_RESPONSE -> request.reply(Frame.NO_RESPONSE);
    };
  }
}
