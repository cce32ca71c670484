/** Reads and checks site files. */
package rioja.site;
