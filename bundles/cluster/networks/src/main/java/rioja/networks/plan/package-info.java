/** Finds paths for a network on free capacity, within the tables' shapes and the safe turns. */
@NullMarked
package rioja.networks.plan;

import org.jspecify.annotations.NullMarked;
