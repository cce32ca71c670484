/** What every bundle may assume of the board that it runs on. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.platform;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
