/** Rioja's TLS in the form that gRPC takes. */
@Export
@Version("1.0.0")
@NullMarked
package rioja.grpc.tls;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
