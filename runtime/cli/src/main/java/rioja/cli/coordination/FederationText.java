package rioja.cli.coordination;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import rioja.cli.Table;
import rioja.coordination.federation.FederationState;
import rioja.coordination.federation.FederationState.MemberState;
import rioja.coordination.federation.FederationState.Messages;

/** A federation's state, for people. */
final class FederationText {
  private FederationText() {}

  static String whole(FederationState state) {
    List<String> lines = new ArrayList<>();
    lines.add(
        Table.of(state.members())
            .column("REGION", MemberState::region)
            .column("STANDING", MemberState::standing)
            .column("SENT", MemberState::sent)
            .column("ADDRESSES", member -> joined(member.seats(), ", "))
            .toString());
    lines.add("");
    lines.add("%s is in epoch %d. %s".formatted(state.region(), state.epoch(), provider(state)));
    lines.add(ring(state));
    Messages counts = state.messages();
    lines.add(
        "Dropped messages: %d malformed, %d repeated, %d of an old epoch, %d foreign."
            .formatted(counts.malformed(), counts.repeated(), counts.oldEpoch(), counts.foreign()));
    if (state.hindrance() != null) {
      lines.add("It grants no lock now: " + Table.printable(state.hindrance()));
    }
    return String.join("\n", lines);
  }

  static String provider(FederationState state) {
    if (state.wantedProvider().equals(state.provider())) {
      return "The provider is " + state.provider() + ".";
    }
    return state.provider() == null
        ? "The provider will be " + state.wantedProvider() + "."
        : "The provider is %s, until every region has %s."
            .formatted(state.provider(), state.wantedProvider());
  }

  static String ring(FederationState state) {
    return state.ring().isEmpty()
        ? "There is no ring."
        : "The ring is " + joined(state.ring(), " > ") + ".";
  }

  static String members(FederationState state) {
    return "The members are "
        + joined(state.members().stream().map(MemberState::region).toList(), ", ")
        + ".";
  }

  private static String joined(List<?> items, String between) {
    return items.stream().map(Object::toString).collect(joining(between));
  }
}
