package rioja.coordination.federation;

import java.util.Objects;

/** How a region introduces itself to another. Its member lists the chassis that it manages. */
public record Card(FederationId federation, Member member) {
  public Card {
    Objects.requireNonNull(federation, "a card needs a federation");
    Objects.requireNonNull(member, "a card needs a member");
  }
}
