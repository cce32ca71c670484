package rioja.cluster.peer;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A service that answers other boards. The transport serves it for as long as it is registered. */
@ConsumerType
public interface Responder {
  /** Asked once. A method has one handler on a board: the one that was registered last. */
  List<Handler<?, ?>> handlers();
}
