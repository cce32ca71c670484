package rioja.nms;

import java.util.Set;
import rioja.fabric.PortRef;
import rioja.nms.survey.Template;

/** What the operator has asked for. */
public record Orders(Template template, long siteRevision, Set<PortRef> disabledPorts) {
  public Orders {
    disabledPorts = Set.copyOf(disabledPorts);
  }
}
