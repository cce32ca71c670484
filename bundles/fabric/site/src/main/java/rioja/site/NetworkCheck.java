package rioja.site;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import rioja.fabric.DeviceName;
import rioja.fabric.network.Members;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.site.Site;
import rioja.site.Draft.Network;

/** Finds the members of the declared networks. Whether the fabric can carry them shows later. */
final class NetworkCheck {
  private final Site site;
  private final Faults faults;

  /** Looking an ID up reads the whole site, and thousands of networks may mention it. */
  private final Map<String, List<DeviceName>> found = new HashMap<>();

  private NetworkCheck(Site site, Faults faults) {
    this.site = site;
    this.faults = faults;
  }

  /** The site with those of the networks that have no fault. */
  static Site declare(List<Network> networks, Site site, Faults faults) {
    NetworkCheck check = new NetworkCheck(site, faults);
    List<NetworkSpec> specs = new ArrayList<>();
    faults.attemptEach(networks, network -> check.addTo(specs, network));
    return new Site(
        site.idSize(), site.chassis(), site.fibres(), site.regions(), site.policy(), specs);
  }

  private void addTo(List<NetworkSpec> specs, Network network) {
    int before = faults.count();
    Set<DeviceName> members = new HashSet<>();
    faults.attemptEach(
        network.members(), each -> members.addAll(at(each.line(), network, () -> endpoints(each))));
    // A misspelt member is one fault, and not also one member too few.
    if (faults.count() == before) {
      specs.add(
          at(
              network.line(),
              network,
              () ->
                  new NetworkSpec(
                      network.name(),
                      List.copyOf(members),
                      network.bandwidth(),
                      network.priority(),
                      network.isolated())));
    }
  }

  private List<DeviceName> endpoints(Network.Mention mention) {
    String text = mention.text();
    if (text.matches("0[0-9]+")
        && site.chassis().stream().noneMatch(each -> each.name().text().equals(text))) {
      // Refuses what looks like octal, as everywhere in the file.
      Values.number(new Node.Scalar(mention.line(), text), "an ID", 0, 0xFFFF);
    }
    return found.computeIfAbsent(text, any -> Members.resolve(site, List.of(text)));
  }

  private static <T> T at(int line, Network network, Supplier<T> step) {
    try {
      return step.get();
    } catch (IllegalArgumentException e) {
      throw new Flaw(
          line, "network %s: %s", network.name(), Words.oneLine(String.valueOf(e.getMessage())));
    }
  }
}
