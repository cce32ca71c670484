/** Calls from one board to another. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.cluster.peer;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
