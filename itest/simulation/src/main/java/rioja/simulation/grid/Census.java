package rioja.simulation.grid;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import rioja.grid.agent.Agent;
import rioja.grid.agent.Arguments;
import rioja.grid.agent.Checkpoint;
import rioja.grid.agent.Host;
import rioja.grid.agent.Step;
import rioja.grid.agent.Worker;
import rioja.grid.agent.Workload;
import rioja.grid.jobs.AgentName;

/**
 * An agent whose result shows any unit that is missed, counted twice or merged out of order. Its
 * arguments make it misbehave.
 */
record Census(Agency agency, String version) implements Agent {
  static final AgentName NAME = new AgentName("census");
  static final long GRAIN = 50;

  private static final long BASE = 0x9E3779B97F4A7C15L;

  /** A hash of a run of units, to which another run can be appended. */
  record Sum(long hash, long shift) {
    static final Sum NONE = new Sum(0, 1);

    static Sum of(long from, long end) {
      return LongStream.range(from, end)
          .mapToObj(unit -> new Sum(unit * unit + 1, BASE))
          .reduce(NONE, Sum::then);
    }

    Sum then(Sum next) {
      return new Sum(hash * next.shift + next.hash, shift * next.shift);
    }
  }

  static String result(long units, String version) {
    return json(Sum.of(0, units), version);
  }

  @Override
  public Workload split(Arguments arguments) {
    return new Workload(0, arguments.number("units"), GRAIN);
  }

  @Override
  public Worker start(Arguments arguments, Host host, Optional<Checkpoint> resumed) {
    if (arguments.flag("reads") && host.data().isEmpty()) {
      throw new IllegalStateException("no data");
    }
    return new Worker() {
      private Sum sum = resumed.map(Census::sumIn).orElse(Sum.NONE);

      @Override
      public Step advance(long position, long end) {
        long next = Math.min(end, position + agency.pace);
        if (arguments.optional("bad").isPresent()
            && position <= arguments.number("bad")
            && arguments.number("bad") < next) {
          return position < arguments.number("bad")
              ? count(position, arguments.number("bad"))
              : misbehave(position);
        }
        return count(position, next);
      }

      @Override
      public Checkpoint checkpoint() {
        int bytes = 2 * Long.BYTES + arguments.optional("padding").map(Integer::parseInt).orElse(0);
        return new Checkpoint(
            1, ByteBuffer.allocate(bytes).putLong(sum.hash()).putLong(sum.shift()).array());
      }

      private Step misbehave(long position) {
        String how = arguments.text("how");
        if (how.equals("throw")) {
          throw new IllegalStateException("unit " + position + " is bad");
        }
        if (how.equals("hang")) {
          return new Step.Reached(position);
        }
        if (how.equals(host.board()) && arguments.flag("missing")) {
          throw new IllegalStateException("the data is missing");
        }
        return how.equals(host.board()) ? count(position, position + 1) : new Step.MoveTo(how);
      }

      private Step count(long from, long end) {
        sum = sum.then(Sum.of(from, end));
        agency.unitsWorked += end - from;
        return new Step.Reached(end);
      }
    };
  }

  @Override
  public String merge(Arguments arguments, List<Checkpoint> parts) {
    return json(parts.stream().map(Census::sumIn).reduce(Sum.NONE, Sum::then), version);
  }

  private static Sum sumIn(Checkpoint checkpoint) {
    ByteBuffer content = ByteBuffer.wrap(checkpoint.content());
    return new Sum(content.getLong(), content.getLong());
  }

  private static String json(Sum sum, String version) {
    return "{\"hash\": %d, \"version\": \"%s\"}".formatted(sum.hash(), version);
  }
}
