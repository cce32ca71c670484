package rioja.cluster.network;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkSpec;

/** What is to change in a network. Null leaves a value as it is. */
public record NetworkChange(
    @Nullable List<DeviceName> members,
    @Nullable Bandwidth bandwidth,
    @Nullable Integer priority,
    @Nullable Boolean isolated) {
  /** Refuses what would be wrong for any network, as {@link NetworkSpec} does. */
  public NetworkChange {
    if (members != null) {
      members = NetworkSpec.checkedMembers(members);
    }
    if (priority != null) {
      NetworkSpec.requirePriority(priority);
    }
  }

  /**
   * Makes the changed network.
   *
   * @throws IllegalArgumentException if there can be no such network
   */
  public NetworkSpec applyTo(NetworkSpec spec) {
    return new NetworkSpec(
        spec.name(),
        requireNonNullElse(members, spec.members()),
        requireNonNullElse(bandwidth, spec.bandwidth()),
        requireNonNullElse(priority, spec.priority()),
        requireNonNullElse(isolated, spec.isolated()));
  }
}
