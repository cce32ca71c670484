package rioja.gridmanager;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Write;
import rioja.grid.core.Cargo;
import rioja.grid.core.Code;
import rioja.grid.core.Job;
import rioja.grid.core.Keys;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.AgentName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** The agents that are published, and the code of those that jobs still use. */
final class Catalogue {
  private static final int MOST_AGENTS = 64;

  /** Longer than a job takes from the choice of its agent to its record. */
  private static final long UNUSED_MILLIS = 60_000;

  private final Ledger ledger;
  private final Surroundings surroundings;
  private final Map<String, Long> unusedSinceMillis = new HashMap<>();

  Catalogue(Ledger ledger, Surroundings surroundings) {
    this.ledger = ledger;
    this.surroundings = surroundings;
  }

  List<AgentInfo> agents() {
    return ledger.scene().all(Keys.AGENTS, AgentInfo.class);
  }

  AgentInfo find(AgentName name) {
    return ledger
        .scene()
        .one(Keys.AGENTS + name, AgentInfo.class)
        .orElseThrow(
            () ->
                new RefusedException(
                    Reason.BAD_INPUT,
                    "no agent named %s is published; `rioja agent list` shows those that are"
                        .formatted(name)));
  }

  AgentInfo publish(byte[] jar) {
    AgentInfo agent = surroundings.verify(jar);
    if (agents().stream().filter(each -> !each.name().equals(agent.name())).count()
        >= MOST_AGENTS) {
      throw new RefusedException(
          Reason.CONFLICT, "a region has at most %d agents".formatted(MOST_AGENTS));
    }
    keep(agent, jar);
    ledger.insist(
        List.of(new Guard.Present(Keys.CODE + agent.digest())),
        List.of(ledger.put(Keys.AGENTS + agent.name(), agent)));
    surroundings.record("agent-published", agent.name().text(), "version " + agent.version());
    return agent;
  }

  /** Stores code that was verified, without publishing it. */
  void keep(AgentInfo agent, byte[] jar) {
    unusedSinceMillis.remove(agent.digest());
    if (code(agent).isEmpty()) {
      Cargo cargo = ledger.stage(Keys.codeChunks(agent.digest()), jar);
      ledger.insist(
          cargo.present(), List.of(ledger.put(Keys.CODE + agent.digest(), new Code(agent, cargo))));
    }
  }

  Optional<Code> code(AgentInfo agent) {
    return ledger.scene().one(Keys.CODE + agent.digest(), Code.class);
  }

  void removeUnused(Scene scene) {
    Set<AgentInfo> used =
        Stream.concat(agents().stream(), scene.jobs().stream().map(Job::agent))
            .collect(Collectors.toSet());
    for (Code code : scene.all(Keys.CODE, Code.class)) {
      String digest = code.agent().digest();
      if (used.contains(code.agent())) {
        unusedSinceMillis.remove(digest);
      } else if (surroundings.nowMillis()
              - unusedSinceMillis.computeIfAbsent(digest, any -> surroundings.nowMillis())
          >= UNUSED_MILLIS) {
        ledger.commit(
            List.of(),
            List.of(
                new Write.Delete(Keys.CODE + digest),
                new Write.DeleteAll(Keys.codeChunks(digest))));
        unusedSinceMillis.remove(digest);
      }
    }
  }
}
