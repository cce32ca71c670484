/** Chooses the turns, has an engine plan the routes, and orders the writes. No I/O. */
package rioja.nms.plan;
