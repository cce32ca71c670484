package rioja.cluster.peer;

/** The request or answer of a method that has nothing to say there. */
public record Nothing() {}
