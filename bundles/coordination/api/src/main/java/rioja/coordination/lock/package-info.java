/** Named locks that hold across the regions of a federation. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.coordination.lock;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
