/** An agent that counts or lists the primes of a range. */
@NullMarked
package rioja.agent.primes;

import org.jspecify.annotations.NullMarked;
