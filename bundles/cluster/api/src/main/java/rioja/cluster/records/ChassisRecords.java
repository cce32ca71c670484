package rioja.cluster.records;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;
import rioja.cluster.role.RoleState;
import rioja.cluster.store.Guard;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.platform.Subscription;

/** The published state of this board's chassis. No method waits for etcd. */
@ProviderType
public interface ChassisRecords {
  /**
   * Mirrors this board's role under {@code /BOX}. While it leads, its term is recorded and guards
   * every write that it makes as primary.
   */
  void publish(RoleState role);

  /**
   * Says that the election has stopped. Unless a role is published within {@code grace}, this board
   * then gives up its role and its {@code /BOX} key, and raises an alarm.
   */
  void withdrawRole(Duration grace);

  /** Brings etcd up to this view, writing only what differs. Only a primary's view is written. */
  void publish(ChassisView view);

  /**
   * Completes once etcd holds all that was published, or at once if etcd is unreachable. A new
   * primary then knows the last view that its predecessor stored.
   */
  CompletableFuture<Void> flushed();

  /** The newest view known, whether published here or followed from the other board. */
  Optional<ChassisView> latest();

  /** The term that etcd last held for this chassis. */
  Term recordedTerm();

  /**
   * While this board leads and etcd has its term: holds for as long as no later term is recorded.
   */
  Optional<Guard> fence();

  /** Every chassis of the region with its roles, as etcd last showed them. */
  List<ChassisStatus> region();

  StoreHealth health();

  /** Runs {@code listener} after a change of anything above. */
  Subscription onChange(Runnable listener);
}
