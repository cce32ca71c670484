package rioja.fabric.routing;

import rioja.fabric.DeviceName;

/** Coming into a switch through one port and leaving it through another. */
public record Turn(DeviceName at, int in, int out) {}
