/** The grid's real manager and agencies on a simulated clock. etcd and the calls are models. */
@NullMarked
package rioja.simulation.grid;

import org.jspecify.annotations.NullMarked;
