/** The commands that put Rioja on a board, and that look after it there. */
@NullMarked
package rioja.cli.install;

import org.jspecify.annotations.NullMarked;
