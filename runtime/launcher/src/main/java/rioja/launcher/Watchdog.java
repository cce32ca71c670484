package rioja.launcher;

import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rioja.launcher.api.Pulse;

/** Tells systemd that the board has started, and then that its management loops still turn. */
final class Watchdog {
  private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
  private static final int MEALS_IN_A_PERIOD = 6;

  private final Supplier<List<Pulse>> pulses;
  private final Duration interval;
  private final Consumer<String> systemd;

  Watchdog(Supplier<List<Pulse>> pulses, Duration period, Consumer<String> systemd) {
    this.pulses = pulses;
    this.interval = period.dividedBy(MEALS_IN_A_PERIOD);
    this.systemd = systemd;
  }

  /** Does nothing unless systemd listens. */
  @SuppressWarnings("FutureReturnValueIgnored") // It repeats until the JVM ends.
  static void start(Container container) {
    if (System.getenv("NOTIFY_SOCKET") != null) {
      send("READY=1");
    }
    String period = System.getenv("WATCHDOG_USEC");
    if (period != null) {
      Watchdog watchdog =
          new Watchdog(
              container::pulses,
              Duration.of(Long.parseLong(period), ChronoUnit.MICROS),
              Watchdog::send);
      Executors.newSingleThreadScheduledExecutor(Watchdog::daemon)
          .scheduleWithFixedDelay(
              watchdog::feedIfWell, 0, watchdog.interval.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  void feedIfWell() {
    Optional<Pulse> late =
        pulses.get().stream().filter(each -> each.overdue().compareTo(interval) > 0).findFirst();
    if (late.isEmpty()) {
      systemd.accept("WATCHDOG=1");
    } else {
      LOG.warn(
          "{} has not turned for {} s, so the watchdog is not fed",
          late.get().getClass().getName(),
          late.get().overdue().toSeconds());
    }
  }

  /** Java cannot open the datagram socket on which systemd listens. */
  private static void send(String state) {
    try {
      new ProcessBuilder("systemd-notify", state).inheritIO().start().onExit().join();
    } catch (IOException e) {
      LOG.warn("cannot notify systemd: {}", e.getMessage());
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "rioja-watchdog");
    thread.setDaemon(true);
    return thread;
  }
}
