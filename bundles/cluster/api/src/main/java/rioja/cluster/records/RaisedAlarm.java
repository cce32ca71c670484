package rioja.cluster.records;

import rioja.platform.BoardName;

/**
 * An alarm with its origin.
 *
 * @param since in milliseconds since 1970, by the clock of {@code board}
 */
public record RaisedAlarm(
    String kind, String subject, String message, BoardName board, long since) {}
