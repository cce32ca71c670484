/**
 * What a chassis keeps in etcd. Each service works from a local copy while etcd is away, and
 * catches up afterwards. Listeners must only hand work on.
 */
@Export
@Version("1.0.0")
@NullMarked
package rioja.cluster.records;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
