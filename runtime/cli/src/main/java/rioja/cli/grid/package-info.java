/** Commands for the grid's agents, agencies and jobs. */
package rioja.cli.grid;
