/** The manager's place in the container: its services, its settings and its thread. */
package rioja.nms.component;
