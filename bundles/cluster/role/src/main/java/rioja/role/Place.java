package rioja.role;

import rioja.fabric.SwitchTag;

/**
 * A switch, as its tag names it.
 *
 * @param chassis the number of its chassis
 */
public record Place(int chassis, int position) {
  static Place of(SwitchTag tag) {
    return new Place(tag.chassis(), tag.position());
  }
}
