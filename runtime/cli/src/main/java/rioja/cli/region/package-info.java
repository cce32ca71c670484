/** The commands that the active CNMS serves. */
package rioja.cli.region;
