/** Turns an engine's routes into charters. */
@org.jspecify.annotations.NullMarked
package rioja.cnms.plan;
