/** Calls between boards, over gRPC. */
@NullMarked
package rioja.transport;

import org.jspecify.annotations.NullMarked;
