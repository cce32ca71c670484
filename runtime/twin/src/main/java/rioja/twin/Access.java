package rioja.twin;

/**
 * A remote maintenance request that has reached a device.
 *
 * @param sender the name of the controller that sent it
 * @param device the name of the device that it reached
 * @param value what is written; 0 for a read
 */
public record Access(String sender, String device, boolean write, int offset, int value) {}
