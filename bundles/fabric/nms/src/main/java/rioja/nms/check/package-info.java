/** Reads the hardware back. */
package rioja.nms.check;
