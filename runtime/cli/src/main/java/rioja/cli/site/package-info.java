/** The commands that deal with site files. */
package rioja.cli.site;
