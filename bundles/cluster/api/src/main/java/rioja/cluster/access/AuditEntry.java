package rioja.cluster.access;

import rioja.platform.BoardName;

/**
 * One request for a change. Its body is not kept.
 *
 * @param board the board that took it, by whose clock {@code time} is told
 * @param from the address from which it came
 * @param outcome {@code done}, why it failed, or {@code unknown} if the board stopped meanwhile
 */
public record AuditEntry(
    String id,
    long time,
    BoardName board,
    Caller caller,
    String from,
    String request,
    String outcome) {
  public static final String DONE = "done";
  public static final String UNKNOWN = "unknown";

  public AuditEntry endedWith(String result) {
    return new AuditEntry(id, time, board, caller, from, request, result);
  }
}
