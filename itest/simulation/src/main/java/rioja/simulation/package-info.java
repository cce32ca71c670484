/** Runs the real decision code against the twin, from a seed. */
package rioja.simulation;
