package rioja.cluster.access;

/**
 * Who has made a request.
 *
 * @param token the ID of the token that was shown
 */
public record Caller(UserName user, UserRole role, String token) {
  public static final Caller ROOT = new Caller(UserName.ROOT, UserRole.ADMIN, "root");
}
