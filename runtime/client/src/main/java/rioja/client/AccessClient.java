package rioja.client;

import java.util.List;
import rioja.cluster.access.AuditEntry;
import rioja.cluster.access.Caller;
import rioja.cluster.access.NewToken;
import rioja.cluster.access.UserName;
import rioja.cluster.access.UserRole;
import rioja.http.documents.User;

/** A region's users, and its audit log. */
public final class AccessClient {
  private static final Shape<User> USER = Shape.one(User.class);

  private final Courier courier;

  AccessClient(Courier courier) {
    this.courier = courier;
  }

  public Caller whoAmI() {
    return courier.ask(null, chosen -> chosen.board().whoAmI());
  }

  public List<User> users() {
    return courier.ask(null, Request.get("/users"), Shape.list(User.class));
  }

  public User add(UserName name, UserRole role) {
    return courier.change(null, Request.post("/users/" + name).with("role", role), USER);
  }

  public User setRole(UserName name, UserRole role) {
    return courier.change(null, Request.bare("PUT", "/users/" + name).with("role", role), USER);
  }

  public User remove(UserName name) {
    return courier.change(null, Request.bare("DELETE", "/users/" + name), USER);
  }

  public NewToken createToken(UserName name, String label) {
    return courier.change(
        null,
        Request.post("/users/" + name + "/tokens").with("label", label),
        Shape.one(NewToken.class));
  }

  public User revoke(String tokenId) {
    return courier.change(
        null, Request.bare("DELETE", "/tokens/" + Request.segment(tokenId)), USER);
  }

  /** Oldest first. */
  public List<AuditEntry> audit(int limit) {
    return courier.ask(
        null, Request.get("/audit").with("limit", limit), Shape.list(AuditEntry.class));
  }
}
