package rioja.updater;

import static org.osgi.service.component.annotations.ReferenceCardinality.OPTIONAL;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.peer.Peers;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.Journal;
import rioja.cluster.records.Revision;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.region.CnmsDirectory;
import rioja.cluster.region.CnmsInstance;
import rioja.cluster.role.ChassisRole;
import rioja.cluster.role.RoleState;
import rioja.cluster.store.Health;
import rioja.cluster.store.Store;
import rioja.cluster.upgrade.Admission;
import rioja.cluster.upgrade.Drainable;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.ChassisView;
import rioja.launcher.api.HealthCheck;
import rioja.platform.BoardName;

/** The board's roles, each of which may be absent, and whether they work. */
@Component(
    immediate = true,
    service = {Roles.class, HealthCheck.class})
public final class Roles implements HealthCheck {
  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Store store;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Peers peers;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable ChassisRole role;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable ChassisManager manager;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable SiteRegistry registry;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Journal journal;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable CnmsDirectory directory;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Drainable agency;

  @Reference(cardinality = OPTIONAL)
  volatile @Nullable Admission admission;

  /** A board that cannot be reached could never be upgraded again, so that counts too. */
  @Override
  public Optional<String> complaint() throws InterruptedException {
    if (Optional.ofNullable(store)
        .filter(each -> each.health().state() == Health.State.CONNECTED)
        .isEmpty()) {
      return Optional.of("it does not reach etcd");
    }
    if (peers == null) {
      return Optional.of("it has no transport");
    }
    RoleState state = state().filter(this::hasASeat).orElse(null);
    if (state == null) {
      return Optional.empty();
    }
    if (manager == null) {
      return Optional.of("it has no chassis manager");
    }
    if (state.leading()) {
      return managing(Duration.ofSeconds(20));
    }
    return state.board().equals(state.standby()) && state.primary() != null
        ? Optional.empty()
        : Optional.of("it is neither primary nor standby");
  }

  /** Why this board, as primary, does not get through a sweep and an audit. */
  Optional<String> managing(Duration patience) throws InterruptedException {
    ChassisManager present = manager;
    if (present == null) {
      return Optional.of("it has no chassis manager");
    }
    CompletableFuture<ChassisView> settled = present.settle();
    try {
      settled.get(patience.toMillis(), TimeUnit.MILLISECONDS);
      return Optional.empty();
    } catch (ExecutionException e) {
      return Optional.of(String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
    } catch (TimeoutException e) {
      return present.stall().or(() -> Optional.of("its chassis does not settle"));
    } finally {
      settled.cancel(false);
    }
  }

  boolean leading() {
    return state().filter(RoleState::leading).isPresent();
  }

  /** Whether this board hears that one as its primary or its standby. */
  boolean hears(BoardName board) {
    return state()
        .filter(own -> board.equals(own.primary()) || board.equals(own.standby()))
        .isPresent();
  }

  /** Completes once the other controller leads. */
  void handOver() {
    Optional.ofNullable(role).ifPresent(present -> Calls.result(present.switchover()));
  }

  Optional<BoardName> activeCnms() {
    return Optional.ofNullable(directory).flatMap(CnmsDirectory::active).map(CnmsInstance::board);
  }

  Optional<Revision> siteRevision() {
    return Optional.ofNullable(registry).flatMap(SiteRegistry::current).map(AppliedSite::revision);
  }

  Optional<Drainable> agency() {
    return Optional.ofNullable(agency);
  }

  Optional<Journal> journal() {
    return Optional.ofNullable(journal);
  }

  private Optional<RoleState> state() {
    return Optional.ofNullable(role).map(ChassisRole::state);
  }

  /** A board with no site yet, or a spare, has no role to show. */
  private boolean hasASeat(RoleState state) {
    if (Optional.ofNullable(admission)
        .filter(own -> own.verdict() != Admission.Verdict.GRANTED)
        .isPresent()) {
      return false;
    }
    SiteRegistry sites = registry;
    return sites == null
        || sites.current().flatMap(applied -> applied.site().find(state.chassis())).stream()
            .flatMap(chassis -> chassis.controllers().stream())
            .anyMatch(seat -> seat.name().text().equals(state.board().text()));
  }
}
