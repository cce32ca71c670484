/** Runs the grid's manager on the board of the active CNMS. */
@NullMarked
package rioja.gridmanager.component;

import org.jspecify.annotations.NullMarked;
