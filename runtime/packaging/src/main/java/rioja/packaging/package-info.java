/** Makes a site's certificates, and signed releases. */
@NullMarked
package rioja.packaging;

import org.jspecify.annotations.NullMarked;
