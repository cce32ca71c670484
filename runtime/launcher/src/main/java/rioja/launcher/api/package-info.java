/** What the launcher offers to the updater bundle. It changes only with a new JVM. */
@NullMarked
package rioja.launcher.api;

import org.jspecify.annotations.NullMarked;
