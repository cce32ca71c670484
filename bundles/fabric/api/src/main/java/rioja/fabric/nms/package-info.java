/** The in-chassis manager as others see it. Its records are also the JSON of the API and etcd. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.fabric.nms;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
