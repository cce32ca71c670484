package rioja.http.documents;

/**
 * The end of a wait for the networks.
 *
 * @param awaited false if the board runs no network service, and so had nothing to wait for
 */
public record NetworksSettled(boolean awaited) {}
