package rioja.http;

import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.role.RoleState;
import rioja.fabric.nms.ChassisManager;
import rioja.launcher.api.Pulse;

/** Judges this board without waiting for anything. Anyone may ask, so the reasons name nothing. */
record Health(Services services) {
  /** Far longer than a turn of any loop takes. */
  static final Duration MOST_OVERDUE = Duration.ofSeconds(30);

  Duration overdue() {
    return services.pulses.stream()
        .map(Pulse::overdue)
        .max(Comparator.naturalOrder())
        .orElse(Duration.ZERO);
  }

  /** Why the board should be restarted, if it should. */
  Optional<String> stuck() {
    return overdue().compareTo(MOST_OVERDUE) > 0
        ? Optional.of("a management loop has stopped turning")
        : Optional.empty();
  }

  /** Why it is no working primary or standby, if it is none. Neither needs etcd. */
  Optional<String> unready() {
    return stuck().or(this::withoutRole).or(this::withoutManager);
  }

  private Optional<String> withoutRole() {
    if (Optional.ofNullable(services.registry).flatMap(SiteRegistry::current).isEmpty()) {
      return Optional.of("it has no site");
    }
    return services
            .roleState()
            .filter(role -> role.leading() || role.board().equals(role.standby()))
            .isPresent()
        ? Optional.empty()
        : Optional.of("it is neither primary nor standby");
  }

  private Optional<String> withoutManager() {
    ChassisManager manager = services.manager;
    if (manager == null) {
      return Optional.of("its manager is not running");
    }
    boolean leading = services.roleState().filter(RoleState::leading).isPresent();
    return leading && (manager.view().isEmpty() || manager.stall().isPresent())
        ? Optional.of("it is primary, but does not manage the fabric")
        : Optional.empty();
  }
}
