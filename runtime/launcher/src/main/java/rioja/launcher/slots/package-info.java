/** The two release slots, and the choice between them at boot. */
@NullMarked
package rioja.launcher.slots;

import org.jspecify.annotations.NullMarked;
