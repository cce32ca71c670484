/** Turns an engine's routes into charters. */
package rioja.cnms.plan;
