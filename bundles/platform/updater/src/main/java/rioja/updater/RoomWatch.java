package rioja.updater;

import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.records.Alarm;
import rioja.launcher.api.Flash;
import rioja.launcher.api.Installer;
import rioja.platform.Board;
import rioja.platform.BoardName;

/** Raises an alarm while the data directory is full, or nearly. */
@Component(
    immediate = true,
    service = {})
public final class RoomWatch {
  private static final long LOOK_SECONDS = 5;

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "rioja-room"));

  @Activate
  @SuppressWarnings("FutureReturnValueIgnored") // It repeats until the timer is shut down.
  public RoomWatch(@Reference Board board, @Reference Installer installer, @Reference Roles roles) {
    File data = Objects.requireNonNull(installer.depot().getParent()).toFile();
    timer.scheduleWithFixedDelay(
        () ->
            roles
                .journal()
                .ifPresent(
                    journal ->
                        journal.setAlarms("room", alarms(board.name(), data.getUsableSpace()))),
        0,
        LOOK_SECONDS,
        TimeUnit.SECONDS);
  }

  @Deactivate
  void stop() throws InterruptedException {
    timer.shutdown();
    timer.awaitTermination(LOOK_SECONDS, TimeUnit.SECONDS);
  }

  private static List<Alarm> alarms(BoardName board, long freeBytes) {
    String advice =
        "its data directory has less than %d MiB free. The fabric stays managed, but the board may"
            + " save nothing and take no release; make room";
    return freeBytes >= Flash.LEAST_FREE_BYTES
        ? List.of()
        : List.of(
            new Alarm("data-full", board.text(), advice.formatted(Flash.LEAST_FREE_BYTES >> 20)));
  }
}
