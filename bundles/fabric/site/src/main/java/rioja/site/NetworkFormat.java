package rioja.site;

import java.util.ArrayList;
import java.util.List;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.site.Draft.Network;

/** Reads the logical networks that a file of either format declares. */
final class NetworkFormat {
  static final String SECTION = "networks";
  static final List<String> KEYS = List.of("members", "bandwidth", "priority", "isolated");

  private NetworkFormat() {}

  static List<Network> read(Fields site, Runs runs, Faults faults) {
    List<Network> networks = new ArrayList<>();
    site.eachEntry(
        SECTION,
        entry -> {
          if (networks.size() == NetworkSpec.MOST_NETWORKS) {
            throw faults.fatal(
                entry.line(), "a site declares at most " + NetworkSpec.MOST_NETWORKS + " networks");
          }
          networks.add(network(entry, runs, faults));
        });
    return networks;
  }

  private static Network network(Node.Entry entry, Runs runs, Faults faults) {
    NetworkName name = new NetworkName(Runs.name(entry.line(), entry.key()));
    Fields fields = new Fields(entry.value(), "network " + name, KEYS, faults);
    List<Network.Mention> members = new ArrayList<>();
    for (Node item : fields.required("members").items()) {
      runs.words(item.line(), item.text())
          .forEach(word -> members.add(new Network.Mention(item.line(), word)));
    }
    return new Network(
        entry.line(),
        name,
        members,
        bandwidth(fields.required("bandwidth")),
        fields
            .optional("priority")
            .map(node -> Values.number(node, "'priority'", 0, NetworkSpec.HIGHEST_PRIORITY))
            .orElse(NetworkSpec.DEFAULT_PRIORITY),
        fields.optional("isolated").map(Values::truth).orElse(false));
  }

  private static Bandwidth bandwidth(Node node) {
    try {
      return Bandwidth.parse(node.text());
    } catch (IllegalArgumentException e) {
      throw new Flaw(node.line(), "%s", Words.oneLine(String.valueOf(e.getMessage())));
    }
  }
}
