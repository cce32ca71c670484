/** The region's replicated key-value store. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.cluster.store;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
