/** Verifies releases, installs them on this board, and rolls them out over the region. */
@NullMarked
package rioja.updater;

import org.jspecify.annotations.NullMarked;
