/** The agency's threads, and its agents as bundles. */
@NullMarked
package rioja.agency.component;

import org.jspecify.annotations.NullMarked;
