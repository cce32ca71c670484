package rioja.simulation.network;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.DeviceName;
import rioja.fabric.network.NetworkSpec;
import rioja.simulation.Referee;
import rioja.twin.End;
import rioja.twin.Twin;

/** Checks after every write to a switch what must hold of the granted networks at all times. */
final class Sentry {
  private final Twin twin;
  private final Client client;
  private final List<String> payload;
  private Map<List<String>, List<End.Pin>> guarded = Map.of();
  private Optional<String> breach = Optional.empty();

  Sentry(World world, Client client) {
    twin = world.twin();
    this.client = client;
    payload = twin.endpoints().stream().filter(each -> !twin.controllers().contains(each)).toList();
    twin.onWrite(write -> witness());
    world.rig().check(() -> Referee.require(breach.isEmpty(), breach::orElseThrow));
  }

  /** Requires that no write moves a path of these networks while something is done. */
  void guarding(List<NetworkJudge.Network> networks, Runnable action) {
    Map<List<String>, List<End.Pin>> paths = new LinkedHashMap<>();
    for (NetworkJudge.Network each :
        networks.stream().filter(NetworkJudge.Network::active).toList()) {
      for (String from : each.members()) {
        each.members().stream()
            .filter(to -> !to.equals(from))
            .forEach(to -> paths.put(List.of(from, to), path(List.of(from, to))));
      }
    }
    guarded = paths;
    action.run();
    guarded = Map.of();
  }

  private void witness() {
    breach = breach.or(this::move).or(this::leak);
  }

  private Optional<String> move() {
    return guarded.entrySet().stream()
        .filter(each -> !each.getValue().equals(path(each.getKey())))
        .map(
            each ->
                "the reserved path of %s moved from %s to %s"
                    .formatted(each.getKey(), each.getValue(), path(each.getKey())))
        .findFirst();
  }

  private Optional<String> leak() {
    return client.accepted().stream()
        .filter(NetworkSpec::isolated)
        .flatMap(this::leaks)
        .findFirst();
  }

  private Stream<String> leaks(NetworkSpec network) {
    Set<String> members =
        network.members().stream().map(DeviceName::text).collect(Collectors.toSet());
    List<String> fitted = payload.stream().filter(Set.copyOf(twin.endpoints())::contains).toList();
    return fitted.stream()
        .flatMap(
            from ->
                fitted.stream()
                    .filter(
                        to ->
                            members.contains(from) != members.contains(to)
                                && twin.delivers(from, to))
                    .map(
                        to ->
                            "%s reaches %s through an isolation, that of %s"
                                .formatted(from, to, network.name())));
  }

  private List<End.Pin> path(List<String> pair) {
    return twin.path(pair.get(0), twin.endpoint(pair.get(1)).assignedId().orElseThrow());
  }
}
