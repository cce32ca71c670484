/** Changing the code that a region's boards run. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.cluster.upgrade;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
