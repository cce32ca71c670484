package rioja.http.documents;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.fabric.DeviceName;
import rioja.fabric.network.NetworkSpec;

/**
 * A new network, in a user's words.
 *
 * @param members endpoints by name or ID, slots or chassis
 * @param bandwidth with its unit, such as {@code 2Gbps}
 * @param priority null for the default
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record NetworkRequest(
    String name,
    List<String> members,
    String bandwidth,
    @Nullable Integer priority,
    boolean isolated) {
  public NetworkRequest {
    // A parser leaves null whatever a document lacks.
    if (name == null || members == null || bandwidth == null) {
      throw new IllegalArgumentException("a network needs a name, members and a bandwidth");
    }
    members = List.copyOf(members);
  }

  public static NetworkRequest of(NetworkSpec spec) {
    return new NetworkRequest(
        spec.name().text(),
        spec.members().stream().map(DeviceName::text).toList(),
        spec.bandwidth().toString(),
        spec.priority(),
        spec.isolated());
  }
}
