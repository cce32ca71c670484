package rioja.cluster.region;

import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.Nothing;
import rioja.fabric.Term;
import rioja.fabric.nms.Reading;
import rioja.fabric.region.RouteTask;

/**
 * What a CNMS asks of the primary of a chassis. Each errand names the term for which it was meant
 * and is refused in any other, so one that was held up cannot reach a manager that has started
 * anew.
 */
public final class ChassisCalls {
  /** Puts a task in force; without one, only shows that the primary answers. */
  public static final Method<Errand, Receipt> ERRAND =
      new Method<>("region.errand/1", Errand.class, Receipt.class);

  /** Reads the hardware. */
  public static final Method<Nothing, Reading> READ =
      new Method<>("region.read/1", Nothing.class, Reading.class);

  /** A request for the primary of one term. */
  public record Errand(Term term, @Nullable RouteTask task) {}

  /** The version of the charter in force. The view itself travels through etcd. */
  public record Receipt(long version) {}

  private ChassisCalls() {}
}
