package rioja.lab.twin;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.mport.DirectIo;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.MportUnavailableException;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.platform.Subscription;
import rioja.twin.Adapter;
import rioja.twin.Event;
import rioja.twin.Twin;

/**
 * A controller's mport on a twin in the same process, for simulations and tests. It has no thread:
 * events wait in the adapter's queue until {@link #deliverEvents}. Calls lock the twin, so a test
 * with several threads locks it too.
 */
public final class InProcessMport implements Mport {
  private final Twin twin;
  private final String controller;
  private final Adapter adapter;
  private final List<Consumer<MportEvent>> listeners = new CopyOnWriteArrayList<>();

  public InProcessMport(Twin twin, String controller) {
    this.twin = twin;
    this.controller = controller;
    this.adapter = twin.adapter(controller);
  }

  @Override
  public IdSize idSize() {
    return adapter.idBits() == 8 ? IdSize.BITS_8 : IdSize.BITS_16;
  }

  @Override
  public Registers local() {
    return new Registers() {
      @Override
      public int read(int offset) {
        synchronized (twin) {
          return fitted().readLocal(offset);
        }
      }

      @Override
      public void write(int offset, int value) {
        synchronized (twin) {
          fitted().writeLocal(offset, value);
        }
      }
    };
  }

  @Override
  public Registers remote(DeviceId destination, int hops) {
    return new Registers() {
      @Override
      public int read(int offset) {
        synchronized (twin) {
          return fitted()
              .read(destination.value(), hops, offset)
              .orElseThrow(() -> new NoResponseException(destination, hops, offset));
        }
      }

      @Override
      public void write(int offset, int value) {
        synchronized (twin) {
          if (!fitted().write(destination.value(), hops, offset, value)) {
            throw new NoResponseException(destination, hops, offset);
          }
        }
      }
    };
  }

  @Override
  public void ring(DeviceId destination, int payload) {
    synchronized (twin) {
      fitted().ring(destination.value(), payload);
    }
  }

  @Override
  public Subscription listen(Consumer<MportEvent> listener) {
    AtomicBoolean open = new AtomicBoolean(true);
    listeners.add(listener);
    return () -> {
      if (open.getAndSet(false)) {
        listeners.remove(listener);
      }
    };
  }

  @Override
  public Optional<DirectIo> directIo() {
    return Optional.of(new InProcessDirectIo(twin, this::fitted));
  }

  /** Hands the events that wait to the listeners, on this thread, and returns them. */
  public List<MportEvent> deliverEvents() {
    List<MportEvent> events;
    synchronized (twin) {
      events =
          Stream.generate(adapter::nextEvent)
              .takeWhile(Optional::isPresent)
              .map(event -> translate(event.orElseThrow()))
              .toList();
    }
    events.forEach(event -> listeners.forEach(listener -> listener.accept(event)));
    return events;
  }

  private static MportEvent translate(Event event) {
    if (event instanceof Event.Doorbell doorbell) {
      return new MportEvent.Doorbell(new DeviceId(doorbell.source()), doorbell.payload());
    }
    Event.PortWrite report = (Event.PortWrite) event;
    return new MportEvent.PortWrite(
        report.tag(), report.portErrors(), report.port(), report.logicalErrors());
  }

  private Adapter fitted() {
    if (!adapter.fitted()) {
      throw new MportUnavailableException(controller + " is pulled from the twin: insert it again");
    }
    return adapter;
  }
}
