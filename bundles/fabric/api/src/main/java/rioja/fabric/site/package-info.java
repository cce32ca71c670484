/** A site as its file describes it, with templates expanded: every name is full, every ID final. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.fabric.site;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
