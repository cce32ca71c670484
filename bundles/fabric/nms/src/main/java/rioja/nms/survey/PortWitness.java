package rioja.nms.survey;

import org.jspecify.annotations.Nullable;
import rioja.fabric.PortRef;
import rioja.fabric.registers.PortStatus;

/** Is told what a survey sees at the ports, before the evidence is cleared. */
public interface PortWitness {
  /**
   * A port's status was read.
   *
   * @param before how it was last seen, if it was
   */
  void saw(PortRef port, PortStatus status, @Nullable SeenPort before);

  void resynchronised(PortRef port);

  /**
   * A port in quarantine was found open. Tells whether that ends the quarantine, which it does if
   * the only evidence for it was a predecessor's view.
   */
  boolean foundOpen(PortRef port);

  /** Whether resetting the far end of this port's link has not just been tried in vain. */
  boolean worthResetting(PortRef port);

  /** The far end was reset, which takes the link down for a moment. */
  void reset(PortRef port, boolean helped);
}
