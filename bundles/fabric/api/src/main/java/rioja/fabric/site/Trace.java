package rioja.fabric.site;

import org.jspecify.annotations.Nullable;
import rioja.fabric.LinkMode;

/** A connection on the backplane. It becomes a link once there is a port at both of its ends. */
public record Trace(Terminal a, Terminal b, @Nullable LinkMode mode) {}
