/** Runs the parts that the grid's manager assigns to this board. */
@NullMarked
package rioja.agency;

import org.jspecify.annotations.NullMarked;
