package rioja.mport.twin;

import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import rioja.fabric.IdSize;
import rioja.fabric.mport.MportUnavailableException;

/**
 * A connection to the twin, made afresh whenever it is needed. Callers use the socket themselves,
 * in the order in which they came, so a busy thread cannot keep a heartbeat waiting.
 */
final class Line implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 5000;
  private static final int PART_BYTES = 8192;
  private static final ByteBuffer NO_TAIL = ByteBuffer.allocate(0);

  private final TwinAddress twin;
  private final Lock turn = new ReentrantLock(true);
  private volatile @Nullable Socket socket;
  private volatile @Nullable IdSize idSize;
  private volatile boolean closed;
  private char sequence;

  Line(TwinAddress twin) {
    this.twin = twin;
  }

  /** As the twin last told it. */
  IdSize idSize() {
    if (idSize == null) {
      exchange(Request.of(Request.Op.LOCAL_READ, 0));
    }
    return Objects.requireNonNull(idSize);
  }

  /**
   * Sends a request once. It is never repeated, because a second write can undo the first.
   *
   * @throws MportUnavailableException if the twin gave no reply
   */
  Reply exchange(Request request) {
    return exchange(request, NO_TAIL);
  }

  /** As above, with bytes that follow the frame. */
  Reply exchange(Request request, ByteBuffer tail) {
    turn.lock();
    try {
      Socket open = socket;
      return converse(open == null ? connect() : open, request, tail);
    } catch (IOException e) {
      hangUp();
      throw new MportUnavailableException(
          "the twin at %s does not answer (%s): start it with 'rioja lab up', or correct the address in rioja.mport.twin"
              .formatted(twin, e.getMessage()));
    } finally {
      turn.unlock();
    }
  }

  private Socket connect() throws IOException {
    Socket fresh = new Socket();
    socket = fresh;
    if (closed) {
      hangUp();
      throw new MportUnavailableException("the twin's mport driver is stopped: start its bundle");
    }
    fresh.setTcpNoDelay(true);
    fresh.setSoTimeout(TIMEOUT_MILLIS);
    fresh.connect(twin.socket(), TIMEOUT_MILLIS);
    byte[] name = twin.endpoint().getBytes(StandardCharsets.UTF_8);
    Reply opened = converse(fresh, Request.of(Request.Op.OPEN, name.length), ByteBuffer.wrap(name));
    if (opened.status() != Reply.Status.OK) {
      hangUp();
      throw new MportUnavailableException(
          "the twin at %s has no controller named %s: correct the endpoint in rioja.mport.twin"
              .formatted(twin, twin.endpoint()));
    }
    idSize = opened.value() == 8 ? IdSize.BITS_8 : IdSize.BITS_16;
    return fresh;
  }

  private Reply converse(Socket open, Request request, ByteBuffer tail) throws IOException {
    open.getOutputStream().write(request.encode(++sequence));
    for (int at = tail.position(); at < tail.limit(); at += PART_BYTES) {
      byte[] part = new byte[Math.min(PART_BYTES, tail.limit() - at)];
      tail.get(at, part);
      open.getOutputStream().write(part);
    }
    Reply reply = new Reply(receive(open, Request.FRAME_BYTES), NO_TAIL);
    if (!reply.answers(sequence)) {
      throw new IOException("what listens there is not a twin");
    }
    return request.bytesAskedFor() > 0 && reply.status() == Reply.Status.OK
        ? new Reply(reply.frame(), receive(open, request.bytesAskedFor()))
        : reply;
  }

  private static ByteBuffer receive(Socket open, int count) throws IOException {
    byte[] bytes = new byte[count];
    if (open.getInputStream().readNBytes(bytes, 0, count) < count) {
      throw new EOFException("it closed the connection");
    }
    return ByteBuffer.wrap(bytes);
  }

  private void hangUp() {
    Socket open = socket;
    socket = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException alreadyBroken) {
      // Closing it was all that was left to do.
    }
  }

  /** Ends the exchange under way, and refuses all later ones. */
  @Override
  public void close() {
    closed = true;
    hangUp();
  }
}
