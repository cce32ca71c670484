package rioja.cli.network;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import rioja.cli.Table;
import rioja.cluster.network.NetworkState;
import rioja.cluster.network.NetworkState.Reservation;
import rioja.fabric.DeviceName;

/** Networks, for people. */
final class NetworkText {
  private static final int MEMBERS_IN_A_CELL = 3;
  private static final int MEMBERS_IN_A_LINE = 6;
  private static final String FIELD = "%-11s%s";

  private NetworkText() {}

  /** Troubles are sentences, so they follow the table and do not widen it. */
  static String list(List<NetworkState> networks) {
    String table =
        Table.of(networks)
            .column("NAME", NetworkState::name)
            .column("STATE", NetworkState::state)
            .figures("BANDWIDTH", NetworkState::bandwidth)
            .figures("PRIORITY", NetworkState::priority)
            .column("ISOLATED", network -> network.isolated() ? "yes" : "no")
            .column("TIER", NetworkState::tier)
            .column("FROM", network -> network.declared() ? "site" : "command")
            .column("MEMBERS", network -> someOf(network.members()))
            .orElse("No networks.");
    String troubles =
        networks.stream()
            .filter(network -> network.trouble() != null)
            .map(network -> "\n" + network.name() + " is " + standing(network))
            .collect(joining());
    return troubles.isEmpty() ? table : table + "\n" + troubles;
  }

  static String brief(NetworkState network) {
    return "%s for each of %d members%s. It is %s."
        .formatted(
            network.bandwidth(),
            network.members().size(),
            network.isolated() ? ", isolated" : "",
            standing(network));
  }

  static String full(NetworkState network) {
    List<String> lines = new ArrayList<>();
    lines.add(
        FIELD.formatted(
            "Network:",
            network.name() + (network.declared() ? ", declared in the site file" : "")));
    lines.add(FIELD.formatted("State:", standing(network)));
    lines.add(FIELD.formatted("Bandwidth:", network.bandwidth() + " from and to each member"));
    lines.add(FIELD.formatted("Priority:", network.priority()));
    lines.add(FIELD.formatted("Isolated:", network.isolated() ? "yes" : "no"));
    String regions = network.regions().isEmpty() ? "" : " (" + commas(network.regions()) + ")";
    lines.add(FIELD.formatted("Tier:", Table.show(network.tier()) + regions));
    List<DeviceName> members = network.members();
    for (int i = 0; i < members.size(); i += MEMBERS_IN_A_LINE) {
      List<DeviceName> some = members.subList(i, Math.min(members.size(), i + MEMBERS_IN_A_LINE));
      lines.add(FIELD.formatted(i == 0 ? "Members:" : "", commas(some)));
    }
    List<Reservation> links = requireNonNullElse(network.links(), List.of());
    return String.join("\n", lines)
        + "\n\n"
        + Table.of(links)
            .column("FROM", Reservation::from)
            .column("TO", Reservation::to)
            .figures("RESERVED", Reservation::reserved)
            .orElse("It reserves nothing.");
  }

  private static String standing(NetworkState network) {
    return Table.show(network.state())
        + (network.trouble() == null ? "" : ": " + Table.show(network.trouble()));
  }

  private static String someOf(List<DeviceName> members) {
    int shown = MEMBERS_IN_A_CELL - 1;
    return members.size() <= MEMBERS_IN_A_CELL
        ? commas(members)
        : "%s and %d more".formatted(commas(members.subList(0, shown)), members.size() - shown);
  }

  private static String commas(List<?> items) {
    return items.stream().map(String::valueOf).collect(joining(", "));
  }
}
