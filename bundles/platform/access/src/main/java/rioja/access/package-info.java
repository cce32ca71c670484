/** Users, tokens, the audit log, and the watch on the board's certificate. */
@NullMarked
package rioja.access;

import org.jspecify.annotations.NullMarked;
