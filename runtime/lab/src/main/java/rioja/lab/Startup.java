package rioja.lab;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.BooleanSupplier;
import rioja.client.BoardClient;
import rioja.client.Context;
import rioja.client.FederationClient;
import rioja.client.GridClient;
import rioja.client.RegionStatus;
import rioja.client.RiojaClient;
import rioja.cluster.records.ChassisStatus;
import rioja.coordination.federation.FederationState;
import rioja.coordination.federation.FederationState.Standing;
import rioja.fabric.DeviceName;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;
import rioja.http.documents.BoardStatus;
import rioja.http.documents.ChangeOptions;
import rioja.lab.etcd.EtcdCluster;
import rioja.lab.host.Child;
import rioja.lab.host.LabException;
import rioja.lab.host.Patience;
import rioja.lab.hub.HubProcess;
import rioja.lab.hub.LabFiles;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.tls.Purpose;

/** Brings a lab up, as an operator would: power first, then the site through the API. */
final class Startup {
  private Startup() {}

  static Lab run(LabFiles files, LabPlan plan, Release release) throws IOException {
    return run(files, plan, release, true);
  }

  static Lab blank(LabFiles files, LabPlan plan, Release release) throws IOException {
    return run(files, plan, release, false);
  }

  private static Lab run(LabFiles files, LabPlan plan, Release release, boolean applied)
      throws IOException {
    Site site = plan.readSite();
    plan.requireTakers(controllers(plan));
    EtcdCluster.program(); // Its absence is told plainly here, before any file is replaced.
    HubProcess hub = claim(files, plan, release);
    try {
      Lab lab = new Lab(files, hub, hub.awaitDoor());
      awaitEtcd(lab, site);
      if (applied) {
        converge(lab, plan, site);
      }
      if (applied && plan.workers() > 0) {
        openGrid(lab, plan, site);
        release.agents().forEach(lab::publish);
      }
      return lab;
    } catch (IOException | RuntimeException e) {
      hub.stop();
      throw e;
    }
  }

  private static HubProcess claim(LabFiles files, LabPlan plan, Release release)
      throws IOException {
    Files.createDirectories(files.home());
    try (FileChannel lock =
        FileChannel.open(files.lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (lock.tryLock() == null || HubProcess.find(files).isPresent()) {
        throw alreadyUp(files);
      }
      files.reset(controllers(plan));
      plan.workerNames()
          .forEach(name -> files.issue(Purpose.BOARD, name.text(), files.credentials(name)));
      files.write(files.plan(), plan);
      return HubProcess.spawn(files, release);
    } catch (OverlappingFileLockException heldInThisJvm) {
      throw alreadyUp(files);
    }
  }

  private static List<DeviceName> controllers(LabPlan plan) {
    return plan.readHardware().chassis().stream()
        .flatMap(each -> each.controllers().stream())
        .map(Device::name)
        .toList();
  }

  private static void openGrid(Lab lab, LabPlan plan, Site site) {
    List<String> regions = lab.regions();
    for (String region : regions) {
      int workers = plan.workersOf(regions.indexOf(region), regions.size()).size();
      GridClient grid = lab.client(region).grid();
      await(
          lab,
          site,
          "the workers of " + region + " to register",
          () -> grid.resources().agencies().size() == workers);
    }
  }

  private static void awaitEtcd(Lab lab, Site site) {
    Context context = lab.context();
    for (Context.Address address : context.boards()) {
      if (!managed(site, address.name().text())) {
        continue;
      }
      BoardClient board = new BoardClient(address.api(), context.login());
      await(lab, site, address.name() + " to reach etcd", () -> board.status().etcd().reachable());
    }
  }

  private static void converge(Lab lab, LabPlan plan, Site site) {
    List<RiojaClient> regions = lab.regions().stream().map(lab::client).toList();
    for (RiojaClient region : regions) {
      region.site().apply(plan.siteFile(), plan.siteText(), ChangeOptions.DEFAULT);
    }
    for (RiojaClient region : regions) {
      await(lab, site, "every controller to have a role", () -> manned(site, region.status()));
    }
    regions.forEach(region -> region.settle(Patience.LIMIT));
    federate(lab, site, regions.stream().map(RiojaClient::federation).toList());
  }

  /** One at a time, since each admission needs a majority of the members before it. */
  private static void federate(Lab lab, Site site, List<FederationClient> regions) {
    for (int size = 2; size <= regions.size(); size++) {
      List<FederationClient> members = regions.subList(0, size);
      FederationClient newcomer = regions.get(size - 1);
      String what = lab.regions().get(size - 1) + " to join the federation";
      await(
          lab, site, what, () -> newcomer.join(regions.get(0)).members().size() == members.size());
    }
    if (regions.size() > 1) {
      await(
          lab,
          site,
          "every region to grant locks",
          () -> regions.stream().allMatch(each -> united(each.state(), regions.size())));
    }
  }

  private static boolean united(FederationState state, int regions) {
    return state.hindrance() == null
        && state.members().size() == regions
        && state.members().stream().allMatch(member -> member.standing() == Standing.ACTIVE);
  }

  /** Whether a process is anything but a controller of a chassis that starts pulled. */
  private static boolean managed(Site site, String process) {
    return BoardStatus.chassisOf(new BoardName(process))
        .map(name -> site.find(name).isPresent())
        .orElse(true);
  }

  /** A board names its region only once the site has reached it. */
  private static boolean manned(Site site, RegionStatus status) {
    return status.region() != null
        && status.chassis().stream().allMatch(roles -> manned(site, roles));
  }

  private static boolean manned(Site site, ChassisStatus roles) {
    boolean alone = site.find(roles.name()).orElseThrow().controllers().size() == 1;
    return roles.primary() != null && (alone || roles.standby() != null);
  }

  /** Waits, but not for a lab in which a process has died. */
  private static void await(Lab lab, Site site, String what, BooleanSupplier condition) {
    Patience.await(
        what,
        () -> {
          for (ProcessStatus process : lab.processes()) {
            if (process.state() == Child.State.DEAD && managed(site, process.name())) {
              throw new LabException(
                  process.name() + " has ended: " + Child.lastWords(Path.of(process.log())));
            }
          }
          return holds(condition);
        });
  }

  private static boolean holds(BooleanSupplier condition) {
    try {
      return condition.getAsBoolean();
    } catch (RefusedException e) {
      if (e.reason() == RefusedException.Reason.UNAVAILABLE) {
        return false;
      }
      throw e;
    }
  }

  private static RefusedException alreadyUp(LabFiles files) {
    return new RefusedException(
        RefusedException.Reason.CONFLICT,
        "a lab is already up in %s; end it with 'rioja lab down', or set RIOJA_HOME to another folder"
            .formatted(files.home()));
  }
}
