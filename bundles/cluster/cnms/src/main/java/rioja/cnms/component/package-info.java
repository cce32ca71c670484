/** Runs the CNMS on a board: its election, its records and its thread. */
@org.jspecify.annotations.NullMarked
package rioja.cnms.component;
