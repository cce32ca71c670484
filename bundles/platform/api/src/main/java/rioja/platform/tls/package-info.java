/** The site's certificates, and TLS built on them. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.platform.tls;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
