/** All that an agent needs. It depends on nothing but Java. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.grid.agent;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
