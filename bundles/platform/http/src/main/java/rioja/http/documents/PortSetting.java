package rioja.http.documents;

import rioja.fabric.PortRef;

/** An operator's setting for a port. */
public record PortSetting(PortRef port, boolean enabled) {}
