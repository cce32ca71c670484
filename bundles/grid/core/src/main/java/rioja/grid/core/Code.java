package rioja.grid.core;

import static java.util.Objects.requireNonNull;

import rioja.grid.jobs.AgentInfo;

/** An agent's jar, stored under its digest. */
public record Code(AgentInfo agent, Cargo jar) {
  public Code {
    requireNonNull(agent);
    requireNonNull(jar);
  }
}
