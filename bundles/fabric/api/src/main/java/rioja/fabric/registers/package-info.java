/** The registers that the RapidIO specification gives to every device. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.fabric.registers;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
