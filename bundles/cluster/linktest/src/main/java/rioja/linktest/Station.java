package rioja.linktest;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Nothing;
import rioja.fabric.mport.DirectIo;
import rioja.fabric.mport.FabricException;
import rioja.fabric.mport.InboundWindow;
import rioja.fabric.mport.Mport;
import rioja.linktest.Messages.Close;
import rioja.linktest.Messages.Open;
import rioja.linktest.Messages.Opened;
import rioja.linktest.Messages.Send;
import rioja.linktest.Messages.Sent;
import rioja.linktest.Messages.Verdict;
import rioja.linktest.Messages.Verify;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** A board as one end of a test. It sends for one test at a time, and receives for one. */
final class Station implements AutoCloseable {
  /** Longer than any test, so an older window is one whose conductor has died. */
  static final Duration LEASE = Duration.ofSeconds(45);

  private record Reception(UUID test, InboundWindow window, int bytes, long openedAtNanos) {}

  private final BoardName board;
  private final Mport mport;
  private final LongSupplier nanoTime;
  private final Semaphore sending = new Semaphore(1);
  private @Nullable Reception reception;

  /** Kept, and off the heap: megabytes of garbage would bring pauses that delay heartbeats. */
  private ByteBuffer outgoing = ByteBuffer.allocate(0);

  Station(BoardName board, Mport mport, LongSupplier nanoTime) {
    this.board = board;
    this.mport = mport;
    this.nanoTime = nanoTime;
  }

  List<Handler<?, ?>> handlers() {
    return List.of(
        Handler.of(Messages.OPEN, this::open),
        Handler.of(Messages.SEND, this::send),
        Handler.of(Messages.VERIFY, this::verify),
        Handler.of(Messages.CLOSE, this::finish));
  }

  @Override
  public synchronized void close() {
    if (reception != null) {
      reception.window().close();
      reception = null;
    }
  }

  private synchronized Opened open(Open request) {
    if (reception != null && nanoTime.getAsLong() - reception.openedAtNanos() < LEASE.toNanos()) {
      throw busy();
    }
    close();
    try {
      InboundWindow window = directIo().openWindow(request.bytes());
      reception = new Reception(request.test(), window, request.bytes(), nanoTime.getAsLong());
      return new Opened(window.address());
    } catch (FabricException e) {
      throw new RefusedException(Reason.UNAVAILABLE, board + " cannot receive: " + e.getMessage());
    }
  }

  private Sent send(Send request) {
    DirectIo.checkSize(request.bytes());
    if (!sending.tryAcquire()) {
      throw busy();
    }
    try {
      DirectIo io = directIo();
      if (outgoing.capacity() < request.bytes()) {
        outgoing = ByteBuffer.allocateDirect(request.bytes());
      }
      ByteBuffer pattern =
          TestPattern.fill(outgoing.clear().limit(request.bytes()), request.seed());
      return new Sent(io.write(request.destination(), request.address(), pattern), null);
    } catch (FabricException e) {
      return new Sent(null, e.getMessage());
    } finally {
      sending.release();
    }
  }

  private synchronized Verdict verify(Verify request) {
    if (reception == null || !reception.test().equals(request.test())) {
      throw new RefusedException(Reason.CONFLICT, board + " no longer has the test's window");
    }
    try {
      return TestPattern.compare(request.seed(), reception.bytes(), reception.window());
    } catch (FabricException e) {
      throw new RefusedException(Reason.UNAVAILABLE, board + " cannot verify: " + e.getMessage());
    }
  }

  private synchronized Nothing finish(Close request) {
    if (reception != null && reception.test().equals(request.test())) {
      close();
    }
    return new Nothing();
  }

  private DirectIo directIo() {
    return mport
        .directIo()
        .orElseThrow(
            () -> new RefusedException(Reason.CONFLICT, "the adapter of " + board + " has no DMA"));
  }

  private RefusedException busy() {
    return new RefusedException(Reason.CONFLICT, board + " is busy with another link test");
  }
}
