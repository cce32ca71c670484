/** Runs the coordinator on a board, for as long as that is the active CNMS. */
@NullMarked
package rioja.epoch.component;

import org.jspecify.annotations.NullMarked;
