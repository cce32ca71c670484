/** Who may use the API, and what they did with it. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.cluster.access;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
