/**
 * The token-asking mutex of Zhang, Wu, Jiang and Zhang (2010), with the repairs that the docs list.
 */
@NullMarked
package rioja.mutex.token;

import org.jspecify.annotations.NullMarked;
