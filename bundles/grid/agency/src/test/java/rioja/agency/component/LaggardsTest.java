package rioja.agency.component;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class LaggardsTest {
  @Test
  void aThreadCostsItsCoresFromTheEndOfItsGraceUntilItEnds() throws InterruptedException {
    Semaphore release = new Semaphore(0);
    Thread hung = new Thread(release::acquireUninterruptibly);
    hung.setDaemon(true);
    hung.start();
    Laggards laggards = new Laggards();
    laggards.add(hung, 2, 0);
    laggards.add(hung, 2, 500);

    assertThat(laggards.stuckCores(Laggards.GRACE_MILLIS - 1)).isZero();
    assertThat(laggards.stuckCores(Laggards.GRACE_MILLIS)).isEqualTo(2);
    release.release();
    hung.join();
    assertThat(laggards.stuckCores(Laggards.GRACE_MILLIS)).isZero();
  }
}
