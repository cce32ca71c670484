package rioja.role;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import rioja.cluster.role.Tenure;
import rioja.cluster.role.TenureEndedException;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.Term;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.Registers;
import rioja.platform.Subscription;

/** A tenure whose mport shuts for good when it ends. Any thread may use it. */
final class GuardedTenure implements Tenure {
  private final Term term;
  private final Mport adapter;
  private final Mport guarded = new GuardedMport();
  private final Object access = new Object();
  private final AtomicReference<Term> latestSeen;
  private volatile boolean ended;
  private volatile boolean peerFenced;

  GuardedTenure(Term term, Mport adapter, boolean peerFenced) {
    this.term = term;
    this.adapter = adapter;
    this.peerFenced = peerFenced;
    this.latestSeen = new AtomicReference<>(term);
  }

  @Override
  public Term term() {
    return term;
  }

  @Override
  public Mport mport() {
    return guarded;
  }

  @Override
  public boolean peerFenced() {
    return peerFenced;
  }

  @Override
  public void supersededBy(Term later) {
    if (later.isAfter(term)) {
      latestSeen.accumulateAndGet(later, Term::max);
      end();
    }
  }

  /** This term, or the one that superseded it. */
  Term latestSeen() {
    return Objects.requireNonNull(latestSeen.get());
  }

  void unfencePeer() {
    peerFenced = false;
  }

  /** Returns once no access is under way. */
  void end() {
    // Set before the lock is sought too, so that a busy manager cannot keep winning it.
    ended = true;
    synchronized (access) {
      ended = true;
    }
  }

  private <T> T call(Supplier<T> use) {
    synchronized (access) {
      if (ended) {
        throw new TenureEndedException(term);
      }
      return use.get();
    }
  }

  private void run(Runnable use) {
    call(
        () -> {
          use.run();
          return true;
        });
  }

  private final class GuardedMport implements Mport {
    @Override
    public IdSize idSize() {
      return call(adapter::idSize);
    }

    @Override
    public Registers local() {
      return new GuardedRegisters(adapter.local());
    }

    @Override
    public Registers remote(DeviceId destination, int hops) {
      return new GuardedRegisters(adapter.remote(destination, hops));
    }

    @Override
    public void ring(DeviceId destination, int payload) {
      run(() -> adapter.ring(destination, payload));
    }

    @Override
    public Subscription listen(Consumer<MportEvent> listener) {
      return call(
          () ->
              adapter.listen(
                  event -> {
                    if (!ended) {
                      listener.accept(event);
                    }
                  }));
    }
  }

  private final class GuardedRegisters implements Registers {
    private final Registers device;

    GuardedRegisters(Registers device) {
      this.device = device;
    }

    @Override
    public int read(int offset) {
      return call(() -> device.read(offset));
    }

    @Override
    public void readBlock(int offset, int[] block) {
      run(() -> device.readBlock(offset, block));
    }

    @Override
    public void write(int offset, int value) {
      run(() -> device.write(offset, value));
    }
  }
}
