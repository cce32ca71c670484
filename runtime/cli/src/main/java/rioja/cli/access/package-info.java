/** Commands for certificates, users and logins. */
@NullMarked
package rioja.cli.access;

import org.jspecify.annotations.NullMarked;
