package rioja.client;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.client.RestoredNetwork.Outcome;
import rioja.cluster.network.LinkCapacity;
import rioja.cluster.network.NetworkState;
import rioja.fabric.ChassisName;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.http.documents.Limits;
import rioja.http.documents.NetworkEdit;
import rioja.http.documents.NetworkRequest;
import rioja.http.documents.NetworksSettled;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;

/**
 * The logical networks that a region has a part in. A change whose outcome is unknown is never sent
 * again: it fails as {@code no-answer} or {@code timeout}, and {@link #show} tells what became of
 * it.
 */
public final class NetworkClient {
  /** Lets the board's own account of a timeout arrive. */
  private static final Duration PATIENCE = Limits.NETWORK_CHANGE.plusSeconds(15);

  private static final Shape<NetworkState> NETWORK = Shape.one(NetworkState.class);

  private final Courier courier;

  NetworkClient(Courier courier) {
    this.courier = courier;
  }

  /** By name, and without their links. */
  public List<NetworkState> list() {
    return courier.ask(null, Request.get("/networks"), Shape.list(NetworkState.class));
  }

  public NetworkState show(NetworkName name) {
    return courier.ask(null, Request.get(path(name)), NETWORK);
  }

  public NetworkState create(NetworkSpec spec, boolean dryRun) {
    return create(NetworkRequest.of(spec), dryRun);
  }

  public NetworkState create(NetworkRequest network, boolean dryRun) {
    return change(network.name(), Request.json("POST", "/networks", network), dryRun);
  }

  public NetworkState update(NetworkName name, NetworkEdit edit, boolean dryRun) {
    return change(name.text(), Request.json("PUT", path(name), edit), dryRun);
  }

  /** Answers with the network as it was. */
  public NetworkState delete(NetworkName name, boolean dryRun) {
    return change(name.text(), Request.bare("DELETE", path(name)), dryRun);
  }

  /** Each direction of each link that carries data from a device of the region. */
  public List<LinkCapacity> capacity() {
    return capacity(null, null, false);
  }

  /**
   * Some of the links.
   *
   * @param device a device, slot or chassis at either end
   * @param reserved whether to leave out the links that no network uses
   */
  public List<LinkCapacity> capacity(
      @Nullable ChassisName chassis, @Nullable String device, boolean reserved) {
    return courier.ask(
        null,
        Request.get("/capacity")
            .with("chassis", chassis)
            .with("device", device)
            .with("reserved", reserved),
        Shape.list(LinkCapacity.class));
  }

  /**
   * Creates those of a backup's networks that are absent, by priority, and goes on past failures.
   */
  public List<RestoredNetwork> restore(List<NetworkSpec> saved) {
    Map<NetworkName, NetworkSpec> present =
        list().stream().collect(toMap(NetworkState::name, NetworkState::spec));
    List<RestoredNetwork> outcomes = new ArrayList<>();
    for (NetworkSpec spec : saved.stream().sorted(NetworkSpec.BY_PRIORITY).toList()) {
      NetworkSpec existing = present.get(spec.name());
      outcomes.add(
          existing == null
              ? recreate(spec)
              : new RestoredNetwork(
                  spec.name(), existing.equals(spec) ? Outcome.PRESENT : Outcome.DIFFERENT, null));
    }
    return outcomes;
  }

  /** Gives nothing where no CNMS can run, or the board's release knows no networks. */
  Optional<NetworksSettled> settle(Deadline deadline) {
    try {
      return courier.askCnms(
          deadline,
          () -> Request.post("/networks/settle").until(deadline),
          Shape.one(NetworksSettled.class));
    } catch (ProblemException e) {
      if (e.problem().kind() == Kind.NOT_FOUND) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private RestoredNetwork recreate(NetworkSpec spec) {
    try {
      create(spec, false);
      return new RestoredNetwork(spec.name(), Outcome.CREATED, null);
    } catch (ProblemException e) {
      return new RestoredNetwork(spec.name(), Outcome.FAILED, e.getMessage());
    }
  }

  private NetworkState change(String name, Request request, boolean dryRun) {
    try {
      return courier.changeInTurn(request.with("dryRun", dryRun).within(PATIENCE), NETWORK);
    } catch (ProblemException e) {
      Kind kind = e.problem().kind();
      if (!dryRun && (kind == Kind.NO_ANSWER || kind == Kind.TIMEOUT)) {
        throw kind.because(e.getMessage() + "; see 'rioja network show " + name + "'");
      }
      throw e;
    }
  }

  private static String path(NetworkName name) {
    return "/networks/" + name;
  }
}
