package rioja.http.documents;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.StoreHealth;
import rioja.cluster.role.RoleState;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;
import rioja.platform.BoardName;

/**
 * What one board knows of itself and its region.
 *
 * @param region null until a site that has this board's chassis is applied
 * @param siteRevision the revision in force, or 0 if no site was ever applied
 * @param role null while the board takes no part in an election
 * @param chassis the region's chassis as etcd last showed them
 */
public record BoardStatus(
    BoardName board,
    @Nullable String region,
    long siteRevision,
    @Nullable RoleState role,
    StoreHealth etcd,
    List<ChassisStatus> chassis) {
  public BoardStatus {
    chassis = List.copyOf(chassis);
  }

  /** The chassis of a controller, which its name gives. Other boards have none. */
  public static Optional<ChassisName> chassisOf(BoardName board) {
    return board.text().contains("/")
        ? Optional.of(new DeviceName(board.text()).chassis())
        : Optional.empty();
  }

  public boolean leading() {
    return role != null && role.leading();
  }

  public Term term() {
    return role == null ? Term.NONE : role.term();
  }
}
