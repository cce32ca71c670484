/** The commands that look at a running chassis, or act on it. */
package rioja.cli.fabric;
