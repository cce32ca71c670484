/** The order in which requests for a lock pass the regions' root servers. */
package rioja.ring;
