package rioja.http.documents;

import java.util.List;
import rioja.cluster.access.Account;
import rioja.cluster.access.UserName;
import rioja.cluster.access.UserRole;

/** An account as the API shows it: without the hashes of its tokens. */
public record User(UserName name, UserRole role, List<Token> tokens) {
  /** One of its tokens. */
  public record Token(String id, String label, long created) {}

  public static User of(Account account) {
    return new User(
        account.name(),
        account.role(),
        account.tokens().stream()
            .map(each -> new Token(each.id(), each.label(), each.created()))
            .toList());
  }
}
