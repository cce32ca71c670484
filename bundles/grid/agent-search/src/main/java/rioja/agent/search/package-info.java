/** An agent that searches files on the boards where they lie. */
@NullMarked
package rioja.agent.search;

import org.jspecify.annotations.NullMarked;
