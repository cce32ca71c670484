package rioja.agency;

import rioja.cluster.store.StoreException;
import rioja.grid.agent.Agent;
import rioja.grid.jobs.AgentInfo;

/** Gives agents by their digest. */
public interface Library {
  /** An agent that stays installed until it is closed. */
  interface Loan extends AutoCloseable {
    /** The first call runs the agent's constructor. */
    Agent agent();

    @Override
    void close();
  }

  /**
   * Throws a {@link StoreException} if etcd is away, and anything else if the agent is unusable.
   */
  Loan borrow(AgentInfo agent);
}
