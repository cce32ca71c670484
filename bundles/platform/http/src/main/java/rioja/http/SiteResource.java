package rioja.http;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.AppliedSite;
import rioja.cluster.records.Backup;
import rioja.cluster.records.Backup.SavedRevision;
import rioja.cluster.records.Revision;
import rioja.cluster.records.SiteRegistry;
import rioja.cluster.role.RoleState;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.Impact;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;
import rioja.fabric.site.SiteReader;
import rioja.http.documents.Backups;
import rioja.http.documents.ChangeOptions;
import rioja.http.documents.Limits;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;
import rioja.http.documents.SiteChange;

/** Reads and changes the site. Apply, rollback and restore all pass the same checks. */
final class SiteResource {
  private static final long HIGHEST_REVISION = Integer.MAX_VALUE;
  private static final Pattern FILE_NAME = Pattern.compile("\\P{Cc}{1,255}");

  private record Seat(DeviceName name, DeviceId id, Optional<PortRef> uplink) {
    static Seat of(Chassis chassis, Device.Endpoint controller) {
      DeviceName name = controller.name();
      return new Seat(name, controller.id(), chassis.wiring().peerOf(name.port(0)));
    }
  }

  private final Services services;

  SiteResource(Services services) {
    this.services = services;
  }

  SavedRevision current() {
    Revision revision = services.site().revision();
    return new SavedRevision(revision, services.registry().text(revision.number()));
  }

  SavedRevision revision(Call call) {
    long number = call.number("revision", 1, HIGHEST_REVISION).orElseThrow();
    SiteRegistry registry = services.registry();
    Revision revision =
        registry.history().stream()
            .filter(each -> each.number() == number)
            .findAny()
            .orElseThrow(
                () ->
                    Problem.Kind.NOT_FOUND.because(
                        "revision " + number + " is not kept; see 'rioja site history'"));
    return new SavedRevision(revision, registry.text(number));
  }

  SiteChange apply(Call call) throws IOException {
    String file = call.text("file").orElse("site.yaml");
    if (!FILE_NAME.matcher(file).matches()) {
      throw Problem.Kind.BAD_INPUT.because("file must be 1 to 255 printable characters");
    }
    return apply(options(call), file, call.body(SiteReader.MAX_BYTES));
  }

  SiteChange rollback(Call call) {
    SavedRevision earlier = revision(call);
    return apply(options(call), earlier.revision().file(), earlier.text());
  }

  SiteChange restore(Call call) throws IOException {
    Backup backup = Backups.read("the body", call.body(Limits.BACKUP_BYTES));
    SavedRevision last = backup.revisions().get(backup.revisions().size() - 1);
    Site site = services.reader().read(last.revision().file(), last.text());
    PortResource.requireWaysIn(site, backup.disabledPorts());
    return change(options(call), site, base -> services.registry().restore(backup, base));
  }

  private SiteChange apply(ChangeOptions options, String file, String text) {
    Site site = services.reader().read(file, text);
    PortResource.requireWaysIn(site, services.registry().disabledPorts());
    return change(options, site, base -> services.registry().apply(file, text, base));
  }

  /** Stores against the revision that was judged, so no other change can slip in between. */
  private SiteChange change(ChangeOptions options, Site proposed, LongFunction<Revision> store) {
    Optional<AppliedSite> current = services.registry().current();
    long base = current.map(applied -> applied.revision().number()).orElse(0L);
    if (options.base() != null && options.base() != base) {
      throw Problem.Kind.CONFLICT.because(
          "revision %d is in force, not %d; see what changed with 'rioja site show'"
              .formatted(base, options.base()));
    }
    if (options.disruptive()
        || current.filter(c -> movesControllers(c.site(), proposed)).isPresent()) {
      requirePeerFollows();
    }
    Impact impact = impact(current.map(AppliedSite::site), proposed, options.disruptive());
    if (options.dryRun()) {
      return new SiteChange(base, null, impact);
    }
    if (impact != null && !impact.disruptions().isEmpty() && !options.disruptive()) {
      throw new ProblemException(Problem.disruptive(impact));
    }
    return new SiteChange(base, store.apply(base), impact);
  }

  /** A dry run is refused too, for that is all that the other chassis of a region are asked. */
  private void requirePeerFollows() {
    if (services.peerLacksStore()) {
      throw Problem.Kind.CONFLICT.because(
          ("the other controller beside %s is running but cannot reach etcd, so it would keep the"
                  + " old site and act against this change; restore its way to etcd (see 'rioja"
                  + " alarms'), or stop it until that is mended")
              .formatted(services.boardName()));
    }
  }

  /** Whether a controller of this chassis would lose its seat, or change its ID, port or rank. */
  private boolean movesControllers(Site current, Site proposed) {
    return !seats(current).equals(seats(proposed));
  }

  private List<Seat> seats(Site site) {
    return services.ownChassis().flatMap(site::find).stream()
        .flatMap(chassis -> chassis.controllers().stream().map(each -> Seat.of(chassis, each)))
        .toList();
  }

  private @Nullable Impact impact(Optional<Site> current, Site proposed, boolean disruptive) {
    Optional<ChassisName> own = services.ownChassis();
    Optional<Chassis> after = own.flatMap(proposed::find);
    if (current.flatMap(site -> own.flatMap(site::find)).isEmpty()) {
      // No board is primary of a chassis that the site lacks, and no node has its ID from Rioja.
      return arrival(after);
    }
    if (disruptive && services.roleState().map(RoleState::primary).isEmpty()) {
      // The way out of a site that is so wrong that no board can lead.
      return null;
    }
    ChassisManager manager = services.primary();
    return after.isPresent()
        ? Waits.result(manager.impact(proposed), Waits.USUAL, "working out the impact")
        : eviction(services.view());
  }

  private static Impact arrival(Optional<Chassis> chassis) {
    return new Impact(
        Device.endpoints(chassis.stream().flatMap(Chassis::possibleDevices))
            .map(node -> new Impact.IdChange(node.name(), null, node.id(), false))
            .distinct()
            .toList(),
        List.of());
  }

  private static Impact eviction(ChassisView view) {
    Set<DeviceState> present = EnumSet.of(DeviceState.ONLINE, DeviceState.UNRESPONSIVE);
    return new Impact(
        view.nodes().stream()
            .map(
                node ->
                    new Impact.IdChange(
                        node.name(), node.id(), null, present.contains(node.state())))
            .toList(),
        List.of());
  }

  private static ChangeOptions options(Call call) {
    return new ChangeOptions(
        call.number("base", 0, HIGHEST_REVISION).orElse(null),
        call.flag("dryRun"),
        call.flag("disruptive"));
  }
}
