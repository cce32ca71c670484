/** The commands {@code rioja lab} and {@code rioja demo}. */
package rioja.cli.lab;
