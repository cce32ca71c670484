/** Who may lock: the epochs that regions agree on, their leases, and the claims under them. */
@NullMarked
package rioja.epoch;

import org.jspecify.annotations.NullMarked;
