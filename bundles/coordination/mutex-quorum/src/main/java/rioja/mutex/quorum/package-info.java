/** Maekawa's mutex (1985), over cyclic quorums. */
@NullMarked
package rioja.mutex.quorum;

import org.jspecify.annotations.NullMarked;
