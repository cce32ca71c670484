package rioja.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;
import rioja.launcher.api.Installer.Change;

/** What separates a container's bundles from a setup, and whom a change of them disturbs. */
final class Difference {
  /** A bundle in the container, with the release that it came from. */
  record Resident(Bundle bundle, ReleaseFolder origin) {}

  private static final Pattern EXPORTED = Pattern.compile("(?:^|[,;])\\s*([\\w.]+)\\s*(?=[,;]|$)");

  private final Map<String, Resident> residents;
  private final Map<String, Change> changes = new LinkedHashMap<>();

  Difference(Map<String, Resident> residents, Setup target) throws IOException {
    this.residents = residents;
    Set<String> wanted = new HashSet<>();
    for (Path jar : target.bundles()) {
      String name = Setup.nameOf(jar);
      wanted.add(name);
      Resident present = residents.get(name);
      if (present == null) {
        note(name, Change.Action.ADD, "it is new to this board");
      } else if (!present.origin().digest(name).equals(target.release().digest(name))) {
        note(name, Change.Action.REPLACE, "its digest differs");
      }
    }
    residents.keySet().stream()
        .filter(name -> !wanted.contains(name))
        .forEach(name -> note(name, Change.Action.REMOVE, "no feature of this board names it"));
    for (Path jar :
        target.bundles().stream()
            .filter(each -> changes.containsKey(Setup.nameOf(each)))
            .toList()) {
      noteOptionalImporters(jar);
    }
    noteDependants();
  }

  List<Change> changes() {
    return List.copyOf(changes.values());
  }

  Optional<Change.Action> of(String name) {
    return Optional.ofNullable(changes.get(name)).map(Change::action);
  }

  /**
   * A boot would wire these, so a live change must too, or the next boot would differ from its
   * trial.
   */
  private void noteOptionalImporters(Path jar) throws IOException {
    String header = Headers.of(jar, Constants.EXPORT_PACKAGE).replaceAll("\"[^\"]*\"", "");
    for (String offered :
        EXPORTED.matcher(header).results().map(found -> found.group(1)).toList()) {
      residents.forEach(
          (name, resident) -> {
            if (lacks(resident.bundle(), offered)) {
              note(
                  name,
                  Change.Action.RESTART,
                  "it can now import " + offered + " from " + Setup.nameOf(jar));
            }
          });
    }
  }

  private static boolean lacks(Bundle bundle, String offered) {
    List<BundleRequirement> met = wires(bundle).stream().map(BundleWire::getRequirement).toList();
    return bundle
        .adapt(BundleRevision.class)
        .getDeclaredRequirements(BundleRevision.PACKAGE_NAMESPACE)
        .stream()
        .filter(
            need ->
                Constants.RESOLUTION_OPTIONAL.equals(
                        need.getDirectives().get(Constants.RESOLUTION_DIRECTIVE))
                    && !met.contains(need))
        .anyMatch(
            need ->
                need.getDirectives()
                    .getOrDefault(Constants.FILTER_DIRECTIVE, "")
                    .contains("=" + offered + ")"));
  }

  private void noteDependants() {
    Map<Bundle, String> names = new HashMap<>();
    residents.forEach((name, resident) -> names.put(resident.bundle(), name));
    for (int known = 0; known < changes.size(); ) {
      known = changes.size();
      residents.forEach(
          (name, resident) ->
              wires(resident.bundle()).stream()
                  .map(wire -> names.get(wire.getProvider().getBundle()))
                  .filter(changes::containsKey)
                  .findFirst()
                  .ifPresent(
                      provider ->
                          note(name, Change.Action.RESTART, "it uses classes of " + provider)));
    }
  }

  private static List<BundleWire> wires(Bundle bundle) {
    return Optional.ofNullable(bundle.adapt(BundleWiring.class))
        .map(wiring -> wiring.getRequiredWires(null))
        .orElse(List.of());
  }

  private void note(String name, Change.Action action, String why) {
    changes.putIfAbsent(name, new Change(name, action, why));
  }
}
