package rioja.twin.server;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import rioja.twin.Adapter;
import rioja.twin.Event;

/**
 * One client, served by a thread of its own. That thread never touches its socket while it holds
 * the twin, so a client that stops reading holds up nobody else.
 */
final class Connection {
  private static final int LONGEST_NAME = 256;
  private static final int LONGEST_BLOCK = 1024;
  private static final long EVENT_WAIT_MILLIS = 1000;

  /** The value of an ATTACH whose client wants doorbells pushed as well as port-writes. */
  private static final int WITH_DOORBELLS = 1;

  private final TwinServer server;
  private final SocketChannel channel;
  private final BlockingQueue<Event> events = new ArrayBlockingQueue<>(Adapter.QUEUE_LENGTH);
  private volatile @Nullable Adapter adapter;
  private @Nullable Thread pusher;

  Connection(TwinServer server, SocketChannel channel) {
    this.server = server;
    this.channel = channel;
  }

  /** Answers requests until the client goes or this thread is interrupted. */
  void serve() throws IOException, InterruptedException {
    try (DataPath data = new DataPath(server, channel)) {
      while (true) {
        Frame request = Frame.read(channel);
        send(DataPath.serves(request) ? data.answer(request, adapter) : answer(request));
      }
    } finally {
      if (pusher != null) {
        pusher.interrupt();
      }
    }
  }

  /** Queues an event if it is for this client's controller, and there is room. */
  void offer(Adapter receiver, Event event) {
    if (receiver == adapter) {
      events.offer(event);
    }
  }

  private Frame answer(Frame request) throws IOException, InterruptedException {
    Adapter attached = adapter;
    if (request.op() == Frame.OPEN) {
      return attach(request, readName(request.value()));
    }
    if (request.op() == Frame.ATTACH) {
      return attach(request, Frame.text(request.data()));
    }
    if (attached == null || !Adapter.isRegister(request.offset())) {
      return request.reply(Frame.BAD_REQUEST);
    }
    if (request.op() == Frame.NEXT_EVENT) {
      Event event = events.poll(EVENT_WAIT_MILLIS, TimeUnit.MILLISECONDS);
      return event == null ? request.reply(Frame.NO_RESPONSE) : Frame.of(event);
    }
    return request.op() == Frame.READ_BLOCK
        ? readBlock(request, attached)
        : transact(request, attached);
  }

  /** As in Linux, a long read is a series of transactions that stops at the first failure. */
  private Frame readBlock(Frame request, Adapter attached) {
    int bytes = request.value();
    if (bytes <= 0
        || bytes > LONGEST_BLOCK
        || !Adapter.isRegister(request.offset() + bytes - Integer.BYTES)) {
      return request.reply(Frame.BAD_REQUEST);
    }
    ByteBuffer values = ByteBuffer.allocate(bytes);
    while (values.hasRemaining()) {
      Frame reply = transact(request.readOf(request.offset() + values.position()), attached);
      if (reply.status() != Frame.OK) {
        return request.reply(reply.status());
      }
      values.putInt(reply.value());
    }
    return request.replyFollowedBy(values.array());
  }

  private Frame transact(Frame request, Adapter attached) {
    if (request.op() == Frame.REMOTE_READ || request.op() == Frame.REMOTE_WRITE) {
      server.delayTransaction();
    }
    return server.call(
        twin -> attached.fitted() ? carryOut(request, attached) : request.reply(Frame.PULLED));
  }

  private static Frame carryOut(Frame request, Adapter adapter) {
    int id = request.id();
    int offset = request.offset();
    return switch (request.op()) {
      case Frame.LOCAL_READ -> request.reply(Frame.OK, adapter.readLocal(offset));
      case Frame.LOCAL_WRITE -> {
        adapter.writeLocal(offset, request.value());
        yield request.reply(Frame.OK);
      }
      case Frame.REMOTE_READ -> {
        OptionalInt value = adapter.read(id, request.hops(), offset);
        yield request.reply(status(value.isPresent()), value.orElse(0));
      }
      case Frame.REMOTE_WRITE ->
          request.reply(status(adapter.write(id, request.hops(), offset, request.value())));
      case Frame.RING -> request.reply(status(adapter.ring(id, request.value())));
      default -> request.reply(Frame.BAD_REQUEST);
    };
  }

  private static int status(boolean answered) {
    return answered ? Frame.OK : Frame.NO_RESPONSE;
  }

  private String readName(int length) throws IOException {
    if (length < 0 || length > LONGEST_NAME) {
      throw new IOException("a name has at most " + LONGEST_NAME + " bytes");
    }
    return Frame.text(Frame.readBytes(channel, length));
  }

  private Frame attach(Frame request, String controller) {
    Optional<Adapter> found = adapter == null ? server.adapter(controller) : Optional.empty();
    if (found.isEmpty()) {
      return request.reply(Frame.BAD_REQUEST);
    }
    adapter = found.get();
    if (request.op() == Frame.ATTACH) {
      pusher = server.spawn("twin-events", () -> push(request.value() == WITH_DOORBELLS));
    }
    return request.reply(Frame.OK, found.get().idBits());
  }

  /** A client that attached, and did not open, never asks for events, and may know no doorbells. */
  private void push(boolean doorbells) throws IOException, InterruptedException {
    while (true) {
      Event event = events.take();
      if (doorbells || event instanceof Event.PortWrite) {
        send(Frame.of(event));
      }
    }
  }

  private synchronized void send(Frame frame) throws IOException {
    ByteBuffer bytes = frame.encode();
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }
}
