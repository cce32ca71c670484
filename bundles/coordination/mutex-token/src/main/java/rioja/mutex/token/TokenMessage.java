package rioja.mutex.token;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import rioja.coordination.lock.LockName;

/** The paper's two messages. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = TokenMessage.Request.class, name = "request"),
  @JsonSubTypes.Type(value = TokenMessage.Token.class, name = "token")
})
sealed interface TokenMessage {
  LockName lock();

  /**
   * Walks the ring until it meets the token, or a region that waits for it too.
   *
   * @param resend marks a copy, which by repair R2 is treated like the first
   */
  record Request(LockName lock, Wish wish, boolean resend) implements TokenMessage {
    public Request {
      requireNonNull(lock);
      requireNonNull(wish);
    }
  }

  /**
   * Goes straight to the next holder.
   *
   * @param entries how often the lock was entered in this epoch
   * @param time the sender's logical clock
   */
  record Token(LockName lock, long entries, long time, List<Wish> queue) implements TokenMessage {
    public Token {
      requireNonNull(lock);
      queue = List.copyOf(queue);
    }
  }
}
