/** Logical networks on the twin: their judge, and the seeded simulation that it watches. */
@NullMarked
package rioja.simulation.network;

import org.jspecify.annotations.NullMarked;
