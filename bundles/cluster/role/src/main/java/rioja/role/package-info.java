/** Elects the primary controller of a chassis. */
package rioja.role;
