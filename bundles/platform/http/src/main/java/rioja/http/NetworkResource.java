package rioja.http;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import rioja.cluster.network.NetworkChange;
import rioja.cluster.network.NetworkState;
import rioja.cluster.network.Networks;
import rioja.fabric.DeviceName;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.Members;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.site.Site;
import rioja.http.documents.Limits;
import rioja.http.documents.NetworkEdit;
import rioja.http.documents.NetworkRequest;
import rioja.http.documents.NetworksSettled;
import rioja.http.documents.Problem;

/** Logical networks. The service itself passes a change to the board that makes it. */
final class NetworkResource {
  private static final String LISTING = "listing the networks";

  private final Services services;

  NetworkResource(Services services) {
    this.services = services;
  }

  Later list() {
    return Later.within(services.networks().list(), Waits.USUAL, LISTING);
  }

  Later show(Call call) {
    return Later.within(services.networks().show(name(call)), Waits.USUAL, "reading the network");
  }

  /** The path does not name the new network, so this tells the audit log. */
  Route.Handler creation() {
    return new Route.Handler() {
      @Override
      public Later answer(Call call) throws IOException {
        return create(StrictBody.read(call, NetworkRequest.class), call.flag("dryRun"));
      }

      @Override
      public Optional<String> subject(Call call) throws IOException {
        return Optional.of(name(StrictBody.read(call, NetworkRequest.class)).text());
      }
    };
  }

  Later update(Call call) throws IOException {
    NetworkName name = name(call);
    NetworkEdit edit = StrictBody.read(call, NetworkEdit.class);
    if (edit.equals(new NetworkEdit(null, null, null, null))) {
      throw Problem.Kind.BAD_INPUT.because(
          "say what is to change: the members, the bandwidth, the priority or the isolation");
    }
    NetworkChange change = checked(() -> change(edit));
    return changed(services.networks().update(name, change, call.flag("dryRun")));
  }

  Later delete(Call call) {
    return changed(services.networks().delete(name(call), call.flag("dryRun")));
  }

  Object settle(Call call) {
    Duration timeout = ChassisResource.timeout(call);
    Networks networks = services.networks;
    if (networks == null) {
      return new NetworksSettled(false);
    }
    return new Later(
        Waits.bounded(networks.settle(), timeout, "building and rerouting the networks")
            .thenApply(done -> new NetworksSettled(true)));
  }

  /** What a backup holds. One that crosses regions is in the backup of only the first of them. */
  List<NetworkSpec> commanded() {
    String own = services.region().map(Site.Region::name).orElse("");
    return Waits.result(services.networks().list(), Waits.USUAL, LISTING).stream()
        .filter(network -> !network.declared())
        .filter(
            network ->
                network.tier() != NetworkState.Tier.FEDERATION
                    || network.regions().stream()
                        .limit(1)
                        .allMatch(first -> first.text().equals(own)))
        .map(NetworkState::spec)
        .toList();
  }

  private Later create(NetworkRequest request, boolean dryRun) {
    NetworkSpec spec =
        checked(
            () ->
                new NetworkSpec(
                    name(request),
                    members(request.members()),
                    Bandwidth.parse(request.bandwidth()),
                    requireNonNullElse(request.priority(), NetworkSpec.DEFAULT_PRIORITY),
                    request.isolated()));
    return changed(services.networks().create(spec, dryRun));
  }

  private NetworkChange change(NetworkEdit edit) {
    List<String> members = edit.members();
    String bandwidth = edit.bandwidth();
    return new NetworkChange(
        members == null ? null : members(members),
        bandwidth == null ? null : Bandwidth.parse(bandwidth),
        edit.priority(),
        edit.isolated());
  }

  private List<DeviceName> members(List<String> typed) {
    return Members.resolve(services.site().site(), typed);
  }

  private static Later changed(CompletableFuture<NetworkState> change) {
    return Later.within(change, Limits.NETWORK_CHANGE, "the change, which may still take effect,");
  }

  private static NetworkName name(Call call) {
    return call.required("name", NetworkName::new);
  }

  private static NetworkName name(NetworkRequest request) {
    return checked(() -> new NetworkName(request.name()));
  }

  private static <T> T checked(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (IllegalArgumentException e) {
      throw Problem.Kind.BAD_INPUT.because(String.valueOf(e.getMessage()));
    }
  }
}
