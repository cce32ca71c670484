package rioja.networks;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.network.NetworkChange;
import rioja.fabric.DeviceName;
import rioja.fabric.network.NetworkName;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;
import rioja.networks.book.Head;
import rioja.networks.book.Part;
import rioja.overlay.Gazetteer;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * A change of one network.
 *
 * @param change has every value for a creation
 * @param bySite whether it follows the site file
 */
public record Order(
    Verb verb, NetworkName name, NetworkChange change, boolean dryRun, boolean bySite) {
  /** What is to be done. */
  public enum Verb {
    CREATE,
    UPDATE,
    DELETE
  }

  private static final NetworkChange NO_CHANGE = new NetworkChange(null, null, null, null);

  public Order {
    Stream.of(verb, name, change).forEach(Objects::requireNonNull);
  }

  public static Order create(NetworkSpec spec, boolean dryRun) {
    return new Order(Verb.CREATE, spec.name(), whole(spec), dryRun, false);
  }

  public static Order update(NetworkName name, NetworkChange change, boolean dryRun) {
    return new Order(Verb.UPDATE, name, change, dryRun, false);
  }

  public static Order delete(NetworkName name, boolean dryRun) {
    return new Order(Verb.DELETE, name, NO_CHANGE, dryRun, false);
  }

  static Order declare(NetworkSpec spec, boolean exists) {
    return new Order(exists ? Verb.UPDATE : Verb.CREATE, spec.name(), whole(spec), false, true);
  }

  static Order undeclare(NetworkName name) {
    return new Order(Verb.DELETE, name, NO_CHANGE, false, true);
  }

  /** What the network is to be, unless it is to go. */
  public Optional<NetworkSpec> outcome(Head head, Gazetteer gazetteer) {
    Part current = head.live();
    requireFitting(current, gazetteer.site());
    if (verb == Verb.DELETE) {
      return Optional.empty();
    }
    NetworkSpec spec;
    try {
      spec = current == null ? created() : change.applyTo(current.spec());
    } catch (IllegalArgumentException wrong) {
      throw new RefusedException(Reason.BAD_INPUT, String.valueOf(wrong.getMessage()));
    }
    head.newcomers(spec).forEach(member -> requireMember(member, gazetteer));
    return Optional.of(spec);
  }

  static RefusedException notFound(NetworkName name) {
    return new RefusedException(
        Reason.NOT_FOUND,
        "this region has no network named %s; `rioja network list` shows those that it has"
            .formatted(name));
  }

  public String event() {
    return "network-" + verb.name().toLowerCase(Locale.ROOT) + "d";
  }

  private void requireFitting(@Nullable Part current, Site site) {
    if (verb == Verb.CREATE && current != null) {
      throw new RefusedException(
          Reason.BAD_INPUT,
          "there is a network named %s already; `rioja network update` changes it".formatted(name));
    }
    if (!bySite && site.networks().stream().anyMatch(declared -> declared.name().equals(name))) {
      throw new RefusedException(
          Reason.BAD_INPUT,
          "the site file declares the network %s; change it there, and apply the file"
              .formatted(name));
    }
    if (verb != Verb.CREATE && current == null) {
      throw notFound(name);
    }
  }

  private NetworkSpec created() {
    return new NetworkSpec(
        name,
        requireNonNull(change.members()),
        requireNonNull(change.bandwidth()),
        requireNonNull(change.priority()),
        requireNonNull(change.isolated()));
  }

  private static void requireMember(DeviceName member, Gazetteer gazetteer) {
    if (gazetteer.endpoints(member.chassis()).stream()
        .noneMatch(each -> each.name().equals(member) && each.kind() != Device.Kind.CONTROLLER)) {
      throw new RefusedException(Reason.BAD_INPUT, member + " is no payload endpoint of the site");
    }
  }

  private static NetworkChange whole(NetworkSpec spec) {
    return new NetworkChange(spec.members(), spec.bandwidth(), spec.priority(), spec.isolated());
  }
}
