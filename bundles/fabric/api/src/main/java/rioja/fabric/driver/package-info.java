/** What a switch driver offers. Drivers know one family of chips and nothing of the fabric. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.fabric.driver;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
