/** Answers the CNMS on a controller board. */
package rioja.liaison;
