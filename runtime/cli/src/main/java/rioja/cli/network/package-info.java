/** Commands for logical networks, and the capacity that they reserve. */
package rioja.cli.network;
