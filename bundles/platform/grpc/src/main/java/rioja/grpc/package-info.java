/** Fits the embedded libraries to a board. */
@NullMarked
package rioja.grpc;

import org.jspecify.annotations.NullMarked;
