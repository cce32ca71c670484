/** The manager of a region, the CNMS: who it is, and what it can be asked. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.cluster.region;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
