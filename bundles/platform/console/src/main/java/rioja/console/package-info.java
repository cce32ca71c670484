@NullMarked
package rioja.console;

import org.jspecify.annotations.NullMarked;
