/** The mport driver for the twin. */
package rioja.mport.twin;
