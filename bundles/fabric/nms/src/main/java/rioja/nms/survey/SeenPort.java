package rioja.nms.survey;

import org.jspecify.annotations.Nullable;
import rioja.fabric.LinkMode;
import rioja.fabric.registers.PortGate;

/**
 * A switch port as it was last seen or left.
 *
 * @param mode null while it has no link
 */
public record SeenPort(PortGate gate, @Nullable LinkMode mode, Finding finding) {
  public SeenPort with(PortGate set) {
    return new SeenPort(set, mode, finding);
  }

  public SeenPort with(Finding found) {
    return new SeenPort(gate, mode, found);
  }

  public boolean up() {
    return mode != null;
  }

  public boolean leadsToData() {
    return finding instanceof Finding.Trunk
        || finding instanceof Finding.Node
        || (finding instanceof Finding.Fibre fibre && fibre.use() != Finding.Use.NONE);
  }
}
