/** The regions that share their locks. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.coordination.federation;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
