/** Starts Felix from a release directory. */
package rioja.launcher;
