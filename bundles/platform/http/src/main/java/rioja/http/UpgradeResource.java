package rioja.http;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import rioja.cluster.upgrade.BoardPlan;
import rioja.cluster.upgrade.BoardReport;
import rioja.cluster.upgrade.Inventory;
import rioja.cluster.upgrade.ReleaseId;
import rioja.cluster.upgrade.Replacement;
import rioja.cluster.upgrade.Rollout;
import rioja.cluster.upgrade.UpgradeOptions;
import rioja.fabric.ChassisName;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.Problem;
import rioja.platform.BoardName;

/** Releases, rollouts and features. */
final class UpgradeResource {
  private static final long LONGEST_MILLIS = Duration.ofDays(1).toMillis();
  private static final long SHORTEST_DEADLINE_MILLIS = 3000;
  private static final int MOST_CHASSIS = 254;

  private final Services services;

  UpgradeResource(Services services) {
    this.services = services;
  }

  ReleaseId store(Call call) throws IOException {
    return services.upgrades().store(call.stream());
  }

  List<BoardPlan> plan(Call call) {
    return services.upgrades().plan(release(call), boards(call));
  }

  Rollout apply(Call call) {
    UpgradeOptions usual = UpgradeOptions.DEFAULT;
    UpgradeOptions options =
        new UpgradeOptions(
            call.optional("canary", ChassisName::new).orElse(null),
            call.number("group", 1, MOST_CHASSIS).map(Long::intValue).orElse(usual.group()),
            call.flag("inPlace"),
            call.flag("allowDowngrade"),
            call.number("deadlineMillis", SHORTEST_DEADLINE_MILLIS, LONGEST_MILLIS)
                .orElse(usual.deadlineMillis()),
            call.number("soakMillis", 0, LONGEST_MILLIS).orElse(usual.soakMillis()));
    return services.upgrades().apply(release(call), boards(call), options);
  }

  Inventory inventory(Call call) {
    return services.upgrades().inventory(boards(call));
  }

  Inventory.Board setFeature(Call call, boolean wanted) {
    BoardName board = call.required("board", BoardName::new);
    requireKnown(List.of(board), known());
    return services.upgrades().setFeature(board, call.required("feature", String::valueOf), wanted);
  }

  Replacement replace(Call call) {
    return services.replacements().begin(replaced(call));
  }

  Replacement replacement(Call call) {
    return services.replacements().status(replaced(call));
  }

  /** A dead worker is known by nothing but its certificate, which the updater looks up. */
  private BoardName replaced(Call call) {
    BoardName board = call.required("board", BoardName::new);
    if (BoardStatus.chassisOf(board).isPresent()) {
      requireKnown(List.of(board), known());
    }
    return board;
  }

  private static String release(Call call) {
    return call.required("release", ReleaseId::requireDigest);
  }

  private List<BoardName> boards(Call call) {
    List<BoardName> known = known();
    List<BoardName> chosen =
        call.optional(
                "boards",
                list ->
                    Stream.of(list.split(",", -1))
                        .map(String::strip)
                        .map(BoardName::new)
                        .distinct()
                        .toList())
            .orElse(known);
    requireKnown(chosen, known);
    return chosen;
  }

  /** The site's controllers, alive or not, and then the other boards that report. */
  private List<BoardName> known() {
    Stream<BoardName> controllers =
        services.members().stream().flatMap(chassis -> services.controllers(chassis).stream());
    Stream<BoardReport> reporting =
        services.records().health().reachable()
            ? services.upgrades().status().boards().stream()
            : Stream.empty();
    return Stream.concat(controllers, reporting.map(BoardReport::board)).distinct().toList();
  }

  private static void requireKnown(List<BoardName> chosen, List<BoardName> known) {
    chosen.stream()
        .filter(board -> !known.contains(board))
        .findFirst()
        .ifPresent(
            board -> {
              throw Problem.Kind.NOT_FOUND.because("this region has no board named " + board);
            });
  }
}
