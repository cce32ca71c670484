/** Runs the builders on a board's threads and services. */
@NullMarked
package rioja.networks.component;

import org.jspecify.annotations.NullMarked;
