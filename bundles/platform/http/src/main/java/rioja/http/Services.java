package rioja.http;

import static org.osgi.service.component.annotations.ReferenceCardinality.OPTIONAL;

import jakarta.servlet.Servlet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.access.Accounts;
import rioja.cluster.access.AuditLog;
import rioja.cluster.linktest.LinkTester;
import rioja.cluster.network.Networks;
import rioja.cluster.peer.Peers;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.Journal;
import rioja.cluster.records.JournalArchive;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.region.CnmsDirectory;
import rioja.cluster.region.CnmsInstance;
import rioja.cluster.region.RegionManager;
import rioja.cluster.role.ChassisRole;
import rioja.cluster.role.RoleState;
import rioja.cluster.upgrade.Replacements;
import rioja.cluster.upgrade.Upgrades;
import rioja.coordination.federation.Federation;
import rioja.coordination.lock.Locks;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.ChassisSurveyor;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.site.Site;
import rioja.fabric.site.SiteReader;
import rioja.grid.jobs.Grid;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;
import rioja.launcher.api.Pulse;
import rioja.platform.Board;
import rioja.platform.BoardName;

/**
 * The services behind the API, each of which may come and go. A request that needs a missing one is
 * refused; the API itself stays up.
 */
@Component(immediate = true, service = Services.class)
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

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable JournalArchive archive;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Peers peers;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable CnmsDirectory directory;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable RegionManager regionManager;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Accounts accounts;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable AuditLog audit;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Upgrades upgrades;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Replacements replacements;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable ChassisSurveyor surveyor;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Locks locks;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Federation federation;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Networks networks;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Grid grid;

  @Reference(cardinality = OPTIONAL, target = "(rioja.http.pages=console)")
  volatile @Nullable Servlet console;

  @Reference volatile List<Pulse> pulses = List.of();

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

  Contact contact() {
    return new Contact(boardName(), roleState().orElse(null));
  }

  BoardStatus status() {
    return new BoardStatus(
        boardName(),
        region().map(Site.Region::name).orElse(null),
        registry().current().map(each -> each.revision().number()).orElse(0L),
        roleState().orElse(null),
        records().health(),
        members().stream().map(recorded()).toList(),
        Optional.ofNullable(directory).map(CnmsDirectory::instances).orElse(List.of()),
        regionManager != null);
  }

  /** The region that has this board's chassis or, for a spare, one that shares its etcd. */
  Optional<Site.Region> region() {
    List<Site.Region> regions =
        Optional.ofNullable(registry)
            .flatMap(SiteRegistry::current)
            .map(applied -> applied.site().regions())
            .orElse(List.of());
    return Stream.concat(ownChassis().stream(), recordedRoles().map(ChassisStatus::name))
        .map(chassis -> regions.stream().filter(each -> each.chassis().contains(chassis)).findAny())
        .flatMap(Optional::stream)
        .findFirst()
        .or(() -> regions.stream().findFirst());
  }

  /** The chassis of the region, in the site's order. Without a site, this board's own. */
  List<ChassisName> members() {
    return region().map(Site.Region::chassis).orElseGet(() -> ownChassis().stream().toList());
  }

  void requireMember(ChassisName chassis) {
    if (!members().contains(chassis) && !ownChassis().equals(Optional.of(chassis))) {
      throw Problem.Kind.NOT_FOUND.because(
          "this region has no chassis named %s; it has %s".formatted(chassis, members()));
    }
  }

  /** The chassis that a request names, or else all. */
  List<ChassisName> chosen(Call call) {
    call.chassis().ifPresent(this::requireMember);
    return call.chassis().map(List::of).orElseGet(this::members);
  }

  /** The boards that the site puts in a chassis, and this one if it is there. */
  List<BoardName> controllers(ChassisName chassis) {
    Stream<BoardName> declared =
        Optional.ofNullable(registry)
            .flatMap(SiteRegistry::current)
            .flatMap(applied -> applied.site().find(chassis))
            .stream()
            .flatMap(found -> found.controllers().stream())
            .map(controller -> new BoardName(controller.name().text()));
    Stream<BoardName> self = ownChassis().filter(chassis::equals).map(own -> boardName()).stream();
    return Stream.concat(declared, self).distinct().toList();
  }

  /** Each chassis's roles, as etcd last showed them. */
  Function<ChassisName, ChassisStatus> recorded() {
    Map<ChassisName, ChassisStatus> roles =
        recordedRoles().collect(Collectors.toMap(ChassisStatus::name, each -> each));
    return name -> roles.getOrDefault(name, new ChassisStatus(name, null, null, Term.NONE));
  }

  ChassisStatus recorded(ChassisName chassis) {
    return recorded().apply(chassis);
  }

  private Stream<ChassisStatus> recordedRoles() {
    return Optional.ofNullable(records).stream().flatMap(each -> each.region().stream());
  }

  boolean isCnms() {
    return Optional.ofNullable(directory)
        .flatMap(CnmsDirectory::active)
        .filter(active -> active.board().equals(boardName()) && records().health().reachable())
        .isPresent();
  }

  RegionManager cnms() {
    return ofCnms(regionManager, "CNMS (rioja.cnms)");
  }

  Locks locks() {
    return ofCnms(locks, "lock service (rioja.epoch)");
  }

  Federation federation() {
    return ofCnms(federation, "lock service (rioja.epoch)");
  }

  Grid grid() {
    return ofCnms(grid, "grid manager (rioja.grid.manager)");
  }

  /** A service of this board's CNMS, unless another is known to be the active one. */
  private <T> T ofCnms(@Nullable T service, String what) {
    Optional<CnmsInstance> active = Optional.ofNullable(directory).flatMap(CnmsDirectory::active);
    if (active.isPresent() && !active.get().board().equals(boardName())) {
      throw new ProblemException(Problem.notCnms(boardName(), active.get()));
    }
    return present(service, what);
  }

  Networks networks() {
    return present(networks, "network service (rioja.networks)");
  }

  Accounts accounts() {
    return present(accounts, "list of users (rioja.access)");
  }

  AuditLog audit() {
    return present(audit, "audit log (rioja.access)");
  }

  Upgrades upgrades() {
    return present(upgrades, "updater (rioja.updater)");
  }

  Replacements replacements() {
    return present(replacements, "updater (rioja.updater)");
  }

  ChassisSurveyor surveyor() {
    return present(surveyor, "survey (rioja.nms, with an mport driver)");
  }

  Peers peers() {
    return present(peers, "transport (rioja.transport)");
  }

  JournalArchive archive() {
    return present(archive, "record keeping (rioja.records)");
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
    if (!contact().leading() && registry().current().isEmpty()) {
      throw Problem.Kind.NOT_PRIMARY.because(
          boardName() + " has no site yet; see 'rioja apply', or 'rioja template capture'");
    }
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
