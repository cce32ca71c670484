package rioja.coordination.lock;

import java.util.Objects;

/**
 * A request for a lock.
 *
 * @param owner tells people who asks
 */
public record Claim(ClaimId id, LockName lock, String owner) {
  public static final int MOST_OWNER_CHARS = 200;

  public Claim {
    Objects.requireNonNull(id, "a claim needs an ID");
    Objects.requireNonNull(lock, "a claim needs a lock");
    if (owner.length() > MOST_OWNER_CHARS || owner.chars().anyMatch(Character::isISOControl)) {
      throw new IllegalArgumentException(
          "a claim's owner is one line of at most " + MOST_OWNER_CHARS + " characters");
    }
  }
}
