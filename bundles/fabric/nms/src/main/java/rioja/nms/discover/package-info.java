/** The survey of a chassis for which there is no template yet. */
@NullMarked
package rioja.nms.discover;

import org.jspecify.annotations.NullMarked;
