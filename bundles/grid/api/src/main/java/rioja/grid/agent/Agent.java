package rioja.grid.agent;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A computation over a range of numbered units, which can be cut anywhere. The grid shares the
 * range out, moves the parts between boards, and sees to it that each unit counts exactly once.
 *
 * <p>An agent is a signed bundle. Its manifest gives its name as {@value #NAME_HEADER}, and its
 * class, which has a public constructor without parameters, as {@value #CLASS_HEADER}. One instance
 * serves many threads.
 */
@ConsumerType
public interface Agent {
  String NAME_HEADER = "Rioja-Agent";
  String CLASS_HEADER = "Rioja-Agent-Class";

  /**
   * Splits a job into units.
   *
   * @throws IllegalArgumentException to refuse the job, with a sentence for the user
   */
  Workload split(Arguments arguments);

  /**
   * Begins or resumes a part on one board.
   *
   * @param resumed the part's last checkpoint, from whichever board
   */
  Worker start(Arguments arguments, Host host, Optional<Checkpoint> resumed) throws IOException;

  /**
   * Makes the result, as a JSON object.
   *
   * @param parts the last checkpoint of each part, in the order of their units. For a partial
   *     result they cover only some of the units. Each is fetched whenever it is taken from the
   *     list.
   */
  String merge(Arguments arguments, List<Checkpoint> parts) throws IOException;
}
