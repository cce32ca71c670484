/** Routes inside one chassis. */
package rioja.routing.core.chassis;
