/** Building logical networks, and the capacity that they reserve. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.cluster.network;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
