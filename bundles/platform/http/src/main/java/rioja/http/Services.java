package rioja.http;

import static org.osgi.service.component.annotations.ReferenceCardinality.OPTIONAL;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.linktest.LinkTester;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.Journal;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.role.ChassisRole;
import rioja.cluster.role.RoleState;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.site.SiteReader;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;
import rioja.platform.Board;
import rioja.platform.BoardName;

/**
 * The services behind the API, each of which may come and go. A request that needs a missing one is
 * refused; the API itself stays up.
 */
@Component(service = Services.class)
public final class Services {
  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Board board;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable ChassisRole role;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable ChassisManager manager;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable ChassisRecords records;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable SiteRegistry registry;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Journal journal;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable SiteReader reader;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable LinkTester linkTester;

  BoardName boardName() {
    return present(board, "board service (rioja.board)").name();
  }

  Optional<ChassisName> ownChassis() {
    return BoardStatus.chassisOf(boardName());
  }

  Optional<RoleState> roleState() {
    return Optional.ofNullable(role).map(ChassisRole::state);
  }

  boolean peerLacksStore() {
    return Optional.ofNullable(role).filter(ChassisRole::peerLacksStore).isPresent();
  }

  ChassisRole role() {
    return present(role, "role election (rioja.role)");
  }

  ChassisManager manager() {
    return present(manager, "chassis manager (rioja.nms)");
  }

  ChassisRecords records() {
    return present(records, "record keeping (rioja.records)");
  }

  SiteRegistry registry() {
    return present(registry, "site registry (rioja.records)");
  }

  Journal journal() {
    return present(journal, "journal (rioja.records)");
  }

  SiteReader reader() {
    return present(reader, "site reader (rioja.site)");
  }

  LinkTester linkTester() {
    return present(linkTester, "link test (rioja.linktest)");
  }

  AppliedSite site() {
    return registry()
        .current()
        .orElseThrow(
            () -> Problem.Kind.CONFLICT.because("no site was applied yet; see 'rioja apply'"));
  }

  ChassisView view() {
    return manager()
        .view()
        .orElseThrow(
            () -> Problem.Kind.UNAVAILABLE.because(boardName() + " has not seen its chassis yet"));
  }

  void requirePrimary() {
    RoleState state = role().state();
    if (!state.leading()) {
      throw new ProblemException(Problem.notPrimary(state.board(), state.primary()));
    }
  }

  /** The manager, for what only a primary can do. */
  ChassisManager primary() {
    requirePrimary();
    return manager();
  }

  private static <T> T present(@Nullable T service, String what) {
    if (service == null) {
      throw Problem.Kind.UNAVAILABLE.because("this board's " + what + " is not running");
    }
    return service;
  }
}
