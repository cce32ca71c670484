/** Lays the logical networks over the ordinary routes, which never see them. */
@NullMarked
package rioja.nms.overlay;

import org.jspecify.annotations.NullMarked;
