/** The rioja command. */
package rioja.cli;
