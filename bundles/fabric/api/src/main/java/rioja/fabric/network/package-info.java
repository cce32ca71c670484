/** Logical networks: what is asked for, and what they need of a chassis's switches. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.fabric.network;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
