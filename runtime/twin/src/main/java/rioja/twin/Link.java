package rioja.twin;

/** A trace or a cable. It trains whenever there is a port at both ends. */
public record Link(End a, End b, Training training) {}
