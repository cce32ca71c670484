/** The routing engine that spreads load. */
package rioja.routing.balanced;
