package rioja.cluster.records;

/**
 * Something that is wrong now.
 *
 * @param kind a stable word for scripts, such as {@code link-degraded}
 * @param message what is wrong and, where an operator can help, what to do
 */
public record Alarm(String kind, String subject, String message) {}
