/** The in-chassis manager. */
package rioja.nms;
