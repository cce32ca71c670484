/** What the epoch service takes from other bundles: mutexes, quorums and the ring. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.coordination.provider;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
