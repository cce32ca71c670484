/** Puts what the manager knows in an operator's terms. No I/O. */
package rioja.nms.report;
