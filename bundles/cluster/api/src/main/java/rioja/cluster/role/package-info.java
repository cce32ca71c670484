/** Which of a chassis's two controllers manages it. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.cluster.role;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
