/** The ground on which logical networks are laid, and the turns that they may take on it. */
@NullMarked
package rioja.overlay;

import org.jspecify.annotations.NullMarked;
