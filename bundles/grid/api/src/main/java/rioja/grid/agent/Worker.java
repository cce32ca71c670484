package rioja.grid.agent;

import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/** One part of a job, while it is on one board. One thread uses it. */
@ConsumerType
public interface Worker {
  /**
   * Works through some units from {@code position} on, at best for a few milliseconds. Between two
   * calls the part may be saved, cut short or moved.
   *
   * @param end the first unit that it must not touch
   */
  Step advance(long position, long end) throws IOException;

  /** The part's result for all the units that it has got through, here and on earlier boards. */
  Checkpoint checkpoint() throws IOException;
}
