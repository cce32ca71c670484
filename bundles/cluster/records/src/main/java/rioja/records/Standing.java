package rioja.records;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.role.RoleState;
import rioja.cluster.store.Guard;

/**
 * What this board may write just now.
 *
 * @param role null until one is published, and once it has lapsed
 * @param fence holds while the term record entitles this board to act as primary; null if it does
 *     not
 */
record Standing(@Nullable RoleState role, @Nullable Guard fence) {
  boolean primary() {
    return fence != null;
  }

  /** It believes that it leads, but the store records another. It must write nothing. */
  boolean deposed() {
    return role != null && role.leading() && fence == null;
  }

  List<Guard> guards() {
    return fence == null ? List.of() : List.of(fence);
  }
}
