package rioja.epoch;

import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import rioja.cluster.peer.BoardAddress;
import rioja.coordination.federation.ManagedChassis;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.RingBuilder;

/**
 * All that a {@link Coordinator} knows of its board. If a method throws, the coordinator is spent.
 */
public interface Surroundings {
  /** A monotonic clock. Throws if, after reading it, this board no longer speaks for the region. */
  long nowMillis();

  RandomGenerator random();

  /** May lose, repeat or reorder. */
  void send(BoardAddress receiver, Envelope envelope);

  /** Returns once the vote is durable. */
  void save(Vote vote);

  /** Where the region's CNMS may be found, this board first. Empty if no other can call it. */
  List<BoardAddress> seats();

  /** Those that the site in force gives this region. */
  List<ManagedChassis> chassis();

  List<MutexProvider> providers();

  Optional<RingBuilder> ringBuilder();

  void record(String kind, String message);

  /** Brings the next step forward. Any thread may call it. */
  void wake();
}
