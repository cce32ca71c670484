package rioja.access;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.Journal;
import rioja.platform.Board;
import rioja.platform.BoardName;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.KeyChain;
import rioja.platform.tls.Purpose;

/** Raises the alarms about this board's certificate and clock. */
@Component(
    immediate = true,
    service = {})
public final class CertificateWatch {
  private static final Duration WARNING = Duration.ofDays(30);
  private static final long LOOK_SECONDS = 2;

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "rioja-certificate"));

  @Activate
  public CertificateWatch(@Reference Board board, @Reference Journal journal) {
    board.credentials().ifPresent(own -> watch(board.name(), own, journal));
  }

  @Deactivate
  void stop() throws InterruptedException {
    timer.shutdown();
    timer.awaitTermination(LOOK_SECONDS, TimeUnit.SECONDS);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It repeats until the timer is shut down.
  private void watch(BoardName board, Credentials own, Journal journal) {
    AtomicReference<List<Alarm>> told = new AtomicReference<>();
    timer.scheduleWithFixedDelay(
        () -> {
          List<Alarm> alarms = alarms(board.text(), own, Instant.now());
          if (!alarms.equals(told.getAndSet(alarms))) {
            journal.setAlarms("certificate", alarms);
          }
        },
        0,
        LOOK_SECONDS,
        TimeUnit.SECONDS);
  }

  private static List<Alarm> alarms(String board, Credentials own, Instant now) {
    List<Alarm> alarms = new ArrayList<>();
    own.trouble()
        .ifPresent(
            why ->
                alarms.add(
                    new Alarm(
                        "certificate-unusable", board, why + "; the earlier ones stay in use")));
    KeyChain identity = own.identity();
    String renew = "; renew it with 'rioja pki issue'";
    if (now.isBefore(identity.start())) {
      alarms.add(
          new Alarm(
              "clock-wrong",
              board,
              "its clock is behind " + identity.start() + ", when its certificate was issued"));
    } else if (now.isAfter(identity.end())) {
      alarms.add(
          new Alarm(
              "certificate-expired",
              board,
              "unless its clock is ahead, its certificate expired at " + identity.end() + renew));
    } else if (now.plus(WARNING).isAfter(identity.end())) {
      alarms.add(
          new Alarm(
              "certificate-expiring",
              board,
              "its certificate expires at " + identity.end() + renew));
    }
    own.peersEnd(Purpose.ETCD)
        .filter(now.plus(WARNING)::isAfter)
        .filter(end -> !now.isAfter(identity.end()))
        .ifPresent(
            end ->
                alarms.add(
                    new Alarm(
                        "certificate-expiring",
                        "etcd",
                        "the certificate that it showed to "
                            + board
                            + " expires at "
                            + end
                            + renew
                            + ", and restart it")));
    return alarms;
  }
}
