/**
 * What the manager and the agencies share through etcd. A job's parts tile its units at all times,
 * and only the holder of a part's assignment can write it, so each unit counts once.
 */
@NullMarked
package rioja.grid.core;

import org.jspecify.annotations.NullMarked;
