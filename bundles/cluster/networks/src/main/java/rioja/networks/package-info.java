/** Builds logical networks, and keeps the books of what they reserve. */
@NullMarked
package rioja.networks;

import org.jspecify.annotations.NullMarked;
