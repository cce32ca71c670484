package rioja.cluster.access;

import java.util.List;
import java.util.Objects;

/** A user, with the tokens that prove it. */
public record Account(UserName name, UserRole role, List<Token> tokens) {
  /**
   * What is kept of a token.
   *
   * @param id names it in lists and in the audit log, and is no secret
   */
  public record Token(String id, String label, long created, String sha256) {
    public Token {
      Objects.requireNonNull(id);
      Objects.requireNonNull(label);
      Objects.requireNonNull(sha256);
    }
  }

  public Account {
    Objects.requireNonNull(name);
    Objects.requireNonNull(role);
    tokens = List.copyOf(tokens);
  }
}
