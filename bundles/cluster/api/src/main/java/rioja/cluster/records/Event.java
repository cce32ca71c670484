package rioja.cluster.records;

import rioja.platform.BoardName;

/**
 * Something that happened.
 *
 * @param id unique in the chassis's history, and the same on both boards
 * @param time in milliseconds since 1970, by the clock of {@code board}
 */
public record Event(
    String id, long time, BoardName board, String kind, String subject, String message) {}
