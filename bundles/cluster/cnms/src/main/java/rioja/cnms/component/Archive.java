package rioja.cnms.component;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import rioja.cluster.store.Guard;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.cnms.Basis;
import rioja.cnms.Grant;
import rioja.fabric.ChassisName;
import rioja.platform.RefusedException;

/** The grants and the basis in etcd. Every write is guarded by the mandate. */
public final class Archive {
  private static final String GRANTS = "/rioja/cnms/grants/";
  private static final String BASIS = "/rioja/cnms/basis";

  private final RecordFormat format = new RecordFormat();
  private final Store store;
  private final Guard fence;

  public Archive(Store store, Guard fence) {
    this.store = store;
    this.fence = fence;
  }

  /** A grant that cannot be read is left out, and the chassis's view stands in for it. */
  public List<Grant> grants() {
    return format.readAll(store.read(GRANTS).under(GRANTS), Grant.class);
  }

  public Optional<Basis> basis() {
    return store.get(BASIS).flatMap(key -> format.read(key.value(), Basis.class));
  }

  /** May take several transactions. Any part of them is safe, since no task is sent before all. */
  public void store(List<Grant> grants) {
    List<Write> writes = new ArrayList<>(List.of(new Write.Delete(BASIS)));
    grants.forEach(
        grant -> writes.add(new Write.Put(GRANTS + grant.chassis(), format.write(grant))));
    commit(writes);
  }

  public void conclude(Basis basis, List<ChassisName> gone) {
    List<Write> writes = new ArrayList<>();
    gone.forEach(chassis -> writes.add(new Write.Delete(GRANTS + chassis)));
    writes.add(new Write.Put(BASIS, format.write(basis)));
    commit(writes);
  }

  private void commit(List<Write> writes) {
    if (!Transaction.split(List.of(fence), writes).stream().allMatch(store::commit)) {
      throw new RefusedException(
          RefusedException.Reason.NOT_PRIMARY, "this board is no longer the active CNMS");
    }
  }
}
