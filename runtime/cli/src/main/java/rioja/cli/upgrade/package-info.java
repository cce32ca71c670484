/** Commands for releases, rollouts and features. */
@NullMarked
package rioja.cli.upgrade;

import org.jspecify.annotations.NullMarked;
