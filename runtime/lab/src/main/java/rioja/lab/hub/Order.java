package rioja.lab.hub;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;
import rioja.fabric.LinkMode;
import rioja.twin.Losses;
import rioja.twin.PortState;
import rioja.twin.Training;
import rioja.twin.Twin;

/** What the twin's process can be told to do. {@link rioja.lab.Lab} explains each. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "order")
public sealed interface Order {
  /** Does it, and gives its result if it has one. */
  @Nullable Object carryOut(Rack rack);

  /** What can be done to a process. */
  enum Action {
    START,
    KILL,
    FREEZE,
    THAW,
    ISOLATE,
    REJOIN
  }

  record ListProcesses() implements Order {
    @Override
    public Object carryOut(Rack rack) {
      return rack.processes();
    }
  }

  record Dump() implements Order {
    @Override
    public Object carryOut(Rack rack) {
      return rack.ask(Twin::dump);
    }
  }

  record Count() implements Order {
    @Override
    public Object carryOut(Rack rack) {
      return rack.ask(Twin::stats);
    }
  }

  /** An order with no result. */
  sealed interface Change extends Order {
    void make(Rack rack);

    @Override
    default @Nullable Object carryOut(Rack rack) {
      make(rack);
      return null;
    }
  }

  record Act(Action action, String process) implements Change {
    @Override
    public void make(Rack rack) {
      rack.stations().act(action, process);
    }
  }

  record Pull(String place) implements Change {
    @Override
    public void make(Rack rack) {
      // First, so that a controller gets no time to notice that its link is gone.
      rack.stations().powerOff(place);
      rack.change(twin -> twin.pull(place));
    }
  }

  record Insert(String place, @Nullable String type) implements Change {
    @Override
    public void make(Rack rack) {
      String board = type;
      rack.change(board == null ? twin -> twin.insert(place) : twin -> twin.insert(place, board));
      rack.stations().powerOn(place);
    }
  }

  /** A change of the twin alone. */
  sealed interface Fault extends Change {
    void befall(Twin twin);

    @Override
    default void make(Rack rack) {
      rack.change(this::befall);
    }
  }

  record Reset(String place) implements Fault {
    @Override
    public void befall(Twin twin) {
      twin.reset(place);
    }
  }

  record Cut(String port) implements Fault {
    @Override
    public void befall(Twin twin) {
      twin.cut(port);
    }
  }

  record Mend(String port) implements Fault {
    @Override
    public void befall(Twin twin) {
      twin.mend(port);
    }
  }

  record Retrain(String port, @Nullable LinkMode mode) implements Fault {
    @Override
    public void befall(Twin twin) {
      if (mode == null) {
        twin.trainFully(port);
      } else {
        twin.train(port, Training.of(mode.lanes(), mode.gbaud()));
      }
    }
  }

  record SkewAckIds(String port) implements Fault {
    private static final int PACKETS = 3;

    @Override
    public void befall(Twin twin) {
      PortState now = twin.port(port);
      twin.setAckIds(port, now.inboundAckId() + PACKETS, now.outboundAckId() + PACKETS);
    }
  }

  record Mute(String device, boolean muted) implements Fault {
    @Override
    public void befall(Twin twin) {
      twin.setSilent(device, muted);
    }
  }

  record MishandlePortWrites(Losses.Fate fate, int count) implements Fault {
    @Override
    public void befall(Twin twin) {
      twin.losses().nextPortWrites(count, fate);
    }
  }

  record Lose(Losses.Loss loss, int count) implements Fault {
    @Override
    public void befall(Twin twin) {
      twin.losses().loseNext(count, loss);
    }
  }

  record Calm() implements Fault {
    @Override
    public void befall(Twin twin) {
      twin.losses().clear();
      twin.releaseLatePortWrites();
    }
  }
}
