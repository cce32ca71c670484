package rioja.cluster.records;

/**
 * One applied version of the site file.
 *
 * @param number counts from 1
 * @param file the name under which it was applied
 * @param time when, in milliseconds since 1970 by the clock of the board that took it
 */
public record Revision(long number, String file, long time) {}
