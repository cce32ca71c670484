package rioja.agency.component;

import java.util.function.Supplier;
import rioja.agency.Stint;
import rioja.cluster.store.StoreException;
import rioja.grid.core.Assignment;

/** The thread that runs one part. */
final class Hand {
  private static final long WITHOUT_ETCD_MILLIS = 250;

  private final Stint stint;
  private final Thread thread;
  private final int cores;

  Hand(Stint stint, Assignment assignment, Supplier<Governor> governor) {
    this.stint = stint;
    cores = assignment.job().request().demand().cores();
    thread = new Thread(() -> run(governor.get()), "rioja-job-" + assignment.job().id());
    // An agent that never returns must not keep the board from stopping.
    thread.setDaemon(true);
    thread.start();
  }

  Stint stint() {
    return stint;
  }

  int cores() {
    return cores;
  }

  Thread thread() {
    return thread;
  }

  void dismiss() {
    stint.revoke();
    thread.interrupt();
  }

  void join(long millis) throws InterruptedException {
    thread.join(Math.max(1, millis));
  }

  private void run(Governor governor) {
    try {
      while (step()) {
        governor.pace();
      }
    } catch (InterruptedException dismissed) {
      Thread.currentThread().interrupt();
    } finally {
      stint.close();
    }
  }

  private boolean step() throws InterruptedException {
    try {
      return stint.step();
    } catch (StoreException away) {
      Thread.sleep(WITHOUT_ETCD_MILLIS);
      return true;
    }
  }
}
