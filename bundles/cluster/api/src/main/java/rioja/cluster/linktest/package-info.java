/** Tests of the data path between two boards. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.cluster.linktest;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
