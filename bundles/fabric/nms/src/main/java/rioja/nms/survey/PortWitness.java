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
}
