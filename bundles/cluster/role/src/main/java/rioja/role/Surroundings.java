package rioja.role;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import rioja.cluster.records.Alarm;
import rioja.cluster.role.RoleState;
import rioja.cluster.role.Tenure;
import rioja.fabric.Term;
import rioja.fabric.driver.SwitchDriver;

/** What an {@link Election} needs besides its mport. No method may call back into it. */
public interface Surroundings {
  /** The switch drivers that are installed now. */
  Collection<SwitchDriver> drivers();

  /** Sends a heartbeat to the peer over Ethernet. It may be lost. */
  void send(Heartbeat heartbeat);

  /** The term last saved on this board, or {@link Term#NONE}. */
  Term savedTerm();

  /**
   * Saves a term so that it survives a power cut.
   *
   * @throws java.io.UncheckedIOException if it cannot
   */
  void saveTerm(Term term);

  /** Where this board was last found to be. */
  Optional<Place> savedPlace();

  /** As {@link #saveTerm}. */
  void savePlace(Place place);

  /** The term that etcd last held for this chassis. */
  Term recordedTerm();

  boolean storeReachable();

  /** Whether this board has a manager that would take up a tenure. */
  boolean managerPresent();

  /** Takes an event for the journal. */
  void record(String kind, String subject, String message);

  /** Takes all current alarms of the election, whenever they change. */
  void setAlarms(List<Alarm> alarms);

  /** Is told after each change of the state, of the tenure or of {@link Tenure#peerFenced()}. */
  void changed(RoleState state, Optional<Tenure> tenure);
}
