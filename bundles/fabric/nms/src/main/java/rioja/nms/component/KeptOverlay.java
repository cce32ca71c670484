package rioja.nms.component;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.cluster.store.RecordFormat;
import rioja.fabric.network.Overlay;
import rioja.platform.Board;
import rioja.platform.BoardName;

/**
 * The manager's own copy of what the networks last needed, for a start without their bundle. It is
 * written in the background, so that no change of a network waits for the flash.
 */
final class KeptOverlay {
  private static final Logger LOG = LoggerFactory.getLogger(KeptOverlay.class);
  private static final String FILE = "overlay.json";
  private static final long DELAY_MILLIS = 1000;

  record Copy(BoardName board, Overlay overlay) {
    Copy {
      requireNonNull(board);
      requireNonNull(overlay);
    }
  }

  private final Binding<Board> board;
  private final AtomicReference<@Nullable Overlay> unsaved = new AtomicReference<>();
  private final ScheduledExecutorService writer =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "rioja-nms-copy"));
  private @Nullable RecordFormat format;

  KeptOverlay(Binding<Board> board) {
    this.board = board;
  }

  /** Nothing if the copy is absent, damaged, or from the board's life under another name. */
  Optional<Overlay> load() {
    return board
        .get()
        .flatMap(
            own ->
                own.load(FILE)
                    .flatMap(bytes -> format().read(new String(bytes, UTF_8), Copy.class))
                    .filter(copy -> copy.board().equals(own.name())))
        .map(Copy::overlay);
  }

  void keep(Overlay overlay) {
    if (unsaved.getAndSet(overlay) == null) {
      saveSoon();
    }
  }

  /** Writes what is still unsaved, since the next manager may need it at once. */
  void close() throws InterruptedException {
    writer.shutdownNow();
    writer.awaitTermination(DELAY_MILLIS, TimeUnit.MILLISECONDS);
    save();
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void saveSoon() {
    writer.schedule(this::save, DELAY_MILLIS, TimeUnit.MILLISECONDS);
  }

  private synchronized void save() {
    Overlay overlay = unsaved.get();
    Board own = board.get().orElse(null);
    if (overlay == null) {
      return;
    }
    if (own != null && write(own, overlay)) {
      unsaved.compareAndSet(overlay, null);
    }
    if (unsaved.get() != null && !writer.isShutdown()) {
      saveSoon();
    }
  }

  private boolean write(Board own, Overlay overlay) {
    try {
      own.save(FILE, format().write(new Copy(own.name(), overlay)).getBytes(UTF_8));
      return true;
    } catch (UncheckedIOException full) {
      LOG.debug("{} is not saved yet", FILE, full);
      return false;
    }
  }

  /** Made late, since a mapper would slow the start. */
  private synchronized RecordFormat format() {
    if (format == null) {
      format = new RecordFormat();
    }
    return format;
  }
}
