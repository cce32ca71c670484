/** What the manager of a region asks of the managers of its chassis, and hears from them. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.fabric.region;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
