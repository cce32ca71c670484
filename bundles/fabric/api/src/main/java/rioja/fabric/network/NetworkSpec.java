package rioja.fabric.network;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;

/**
 * A logical network as it is asked for.
 *
 * @param members rising
 * @param bandwidth what each member may send to all the others together, and receive from them
 * @param priority after a failure, higher ones are rerouted first
 * @param isolated whether members and outsiders are kept from reaching one another
 */
public record NetworkSpec(
    NetworkName name,
    List<DeviceName> members,
    Bandwidth bandwidth,
    int priority,
    boolean isolated) {
  /** The most in one region, and so in one site file. */
  public static final int MOST_NETWORKS = 4096;

  public static final int MOST_MEMBERS = 256;
  public static final int DEFAULT_PRIORITY = 50;
  public static final int HIGHEST_PRIORITY = 100;

  /** The order in which networks are served. */
  public static final Comparator<NetworkSpec> BY_PRIORITY =
      Comparator.comparingInt(NetworkSpec::priority).reversed().thenComparing(NetworkSpec::name);

  public NetworkSpec {
    requireNonNull(name);
    members = checkedMembers(members);
    if (bandwidth.equals(Bandwidth.NONE) || bandwidth.compareTo(Bandwidth.MOST) > 0) {
      throw new IllegalArgumentException(
          "a network's bandwidth is between 1bps and " + Bandwidth.MOST);
    }
    requirePriority(priority);
  }

  /** The members rising and each once, unless they are too few or too many. */
  public static List<DeviceName> checkedMembers(List<DeviceName> named) {
    List<DeviceName> members = named.stream().distinct().sorted().toList();
    if (members.size() < 2 || members.size() > MOST_MEMBERS) {
      throw new IllegalArgumentException(
          "a network has 2 to %d different members, not %d"
              .formatted(MOST_MEMBERS, members.size()));
    }
    return members;
  }

  public static void requirePriority(int priority) {
    if (priority < 0 || priority > HIGHEST_PRIORITY) {
      throw new IllegalArgumentException(
          "a network's priority is between 0 and %d, not %d".formatted(HIGHEST_PRIORITY, priority));
    }
  }

  /** The chassis that have members, rising. */
  public List<ChassisName> chassis() {
    return members.stream().map(DeviceName::chassis).distinct().sorted().toList();
  }
}
