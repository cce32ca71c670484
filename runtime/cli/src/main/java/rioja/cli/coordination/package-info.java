/** The commands for coordination between regions. */
package rioja.cli.coordination;
