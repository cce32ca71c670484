/** A controller's own RapidIO port, through which it reaches every other device. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.fabric.mport;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
