/** Runs the CNMS on a board: its election, its records and its thread. */
package rioja.cnms.component;
