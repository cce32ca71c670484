/** The contract between a manager and a routing engine. Engines are pure functions. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.fabric.routing;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
