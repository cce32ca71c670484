/** Names, IDs and the other values that describe a RapidIO fabric. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.fabric;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
