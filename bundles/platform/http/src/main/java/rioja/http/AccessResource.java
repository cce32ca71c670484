package rioja.http;

import java.util.List;
import java.util.stream.Stream;
import rioja.cluster.access.AuditEntry;
import rioja.cluster.access.AuditLog;
import rioja.cluster.access.NewToken;
import rioja.cluster.access.UserName;
import rioja.cluster.access.UserRole;
import rioja.http.documents.Problem;
import rioja.http.documents.User;

/** Users, their tokens, and the audit log. */
final class AccessResource {
  private static final long USUAL_ENTRIES = 50;

  private final Services services;

  AccessResource(Services services) {
    this.services = services;
  }

  List<User> users() {
    return services.accounts().all().stream().map(User::of).toList();
  }

  User add(Call call) {
    return User.of(services.accounts().add(user(call), role(call)));
  }

  User setRole(Call call) {
    return User.of(services.accounts().setRole(user(call), role(call)));
  }

  User remove(Call call) {
    return User.of(services.accounts().remove(user(call)));
  }

  NewToken createToken(Call call) {
    return services.accounts().createToken(user(call), call.text("label").orElse(""));
  }

  User revoke(Call call) {
    return User.of(services.accounts().revoke(call.required("token", String::valueOf)));
  }

  List<AuditEntry> audit(Call call) {
    return services
        .audit()
        .latest(call.number("limit", 1, AuditLog.CAPACITY).orElse(USUAL_ENTRIES).intValue());
  }

  private static UserName user(Call call) {
    return call.required("user", UserName::new);
  }

  private static UserRole role(Call call) {
    String named = call.required("role", String::valueOf);
    return Stream.of(UserRole.values())
        .filter(role -> role.name().equalsIgnoreCase(named))
        .findAny()
        .orElseThrow(
            () -> Problem.Kind.BAD_INPUT.because("role must be viewer, operator or admin"));
  }
}
