/** A chassis's side of its region: its charter, its fibres and its entries for other chassis. */
package rioja.nms.bridge;
