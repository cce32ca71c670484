/** Gets maintenance requests to a device and their responses back, touching no assigned route. */
package rioja.nms.access;
