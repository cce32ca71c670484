package rioja.http.documents;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.StoreHealth;
import rioja.cluster.region.CnmsInstance;
import rioja.cluster.role.RoleState;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;
import rioja.platform.BoardName;

/**
 * What one board knows of itself and its region.
 *
 * @param region null until a site is applied
 * @param siteRevision the revision in force, or 0 if no site was ever applied
 * @param role null while the board takes no part in an election
 * @param chassis the region's chassis with their roles as etcd last showed them
 * @param cnms the instances that etcd last showed, the active one first
 * @param runsCnms whether this board has an instance, registered or not
 */
public record BoardStatus(
    BoardName board,
    @Nullable String region,
    long siteRevision,
    @Nullable RoleState role,
    StoreHealth etcd,
    List<ChassisStatus> chassis,
    List<CnmsInstance> cnms,
    boolean runsCnms) {
  public BoardStatus {
    chassis = List.copyOf(chassis);
    cnms = List.copyOf(cnms);
  }

  /** The chassis of a controller, which its name gives. Other boards have none. */
  public static Optional<ChassisName> chassisOf(BoardName board) {
    return board.text().contains("/")
        ? Optional.of(new DeviceName(board.text()).chassis())
        : Optional.empty();
  }

  /** The active CNMS. None can be, as far as this board knows, while it does not reach etcd. */
  public Optional<CnmsInstance> activeCnms() {
    return cnms.stream().findFirst().filter(any -> etcd.reachable());
  }

  public boolean leading() {
    return role != null && role.leading();
  }

  public Term term() {
    return role == null ? Term.NONE : role.term();
  }
}
