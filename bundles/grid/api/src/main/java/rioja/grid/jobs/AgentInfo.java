package rioja.grid.jobs;

import static java.util.Objects.requireNonNull;

/**
 * One version of an agent.
 *
 * @param digest the SHA-256 of its jar, by which agencies fetch it
 */
public record AgentInfo(AgentName name, String version, String digest, int bytes) {
  public AgentInfo {
    requireNonNull(name);
    requireNonNull(version);
    if (!digest.matches("[0-9a-f]{64}")) {
      throw new IllegalArgumentException("a digest is 64 hexadecimal digits");
    }
  }
}
