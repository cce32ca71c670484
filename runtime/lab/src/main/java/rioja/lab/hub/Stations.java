package rioja.lab.hub;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.client.Context;
import rioja.fabric.ChassisName;
import rioja.fabric.site.Site;
import rioja.lab.EtcdNames;
import rioja.lab.LabPlan;
import rioja.lab.ProcessStatus;
import rioja.lab.Release;
import rioja.lab.etcd.EtcdCluster;
import rioja.lab.host.Child;
import rioja.lab.host.Ethernet;
import rioja.lab.host.Ports;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** The processes of a lab, by the names that an operator uses for them. */
final class Stations implements AutoCloseable {
  private final Ports ports = new Ports();
  private final Ethernet ethernet = new Ethernet();
  private final List<String> regions;
  private final List<EtcdCluster> clusters = new ArrayList<>();
  private final List<Station> members = new ArrayList<>();
  private final List<Station> boards = new ArrayList<>();
  private final List<Station> workers = new ArrayList<>();
  private final Set<String> pulled = new CopyOnWriteArraySet<>();

  Stations(LabFiles files, LabPlan plan, Site site, Release release, int twinPort)
      throws IOException {
    List<Site.Region> built = plan.readRegions();
    regions = built.stream().map(Site.Region::name).toList();
    for (Site.Region region : built) {
      String name = region.name();
      EtcdCluster etcd = addCluster(files, plan.etcdMembers(), name);
      var factory = new BoardFactory(files, release, plan.settings(), name, etcd, ports, twinPort);
      for (ChassisName chassis : region.chassis()) {
        boards.addAll(factory.controllersOf(site.find(chassis).orElseThrow()));
      }
      for (BoardName worker : plan.workersOf(regions.indexOf(name), regions.size())) {
        workers.add(factory.worker(worker));
      }
    }
    all().forEach(station -> ethernet.place(station.name(), station.region()));
  }

  /** One board's API for each controller, region by region. */
  List<Context.Address> addresses() {
    return boards.stream()
        .map(
            board ->
                new Context.Address(
                    new BoardName(board.name()), board.region(), requireNonNull(board.url())))
        .toList();
  }

  List<ProcessStatus> statuses() {
    return all().stream().map(station -> station.status(ethernet)).toList();
  }

  void startAll() {
    start(all().stream().filter(station -> !pulled.contains(station.name())).toList());
  }

  void act(Order.Action action, String name) {
    if (regions.contains(name) && matching(name).isEmpty()) {
      actOnRegion(action, name);
      return;
    }
    List<Station> named = named(name);
    switch (action) {
      case START -> start(named);
      case KILL -> named.forEach(station -> station.process().kill());
      case FREEZE -> alive(named, name).forEach(Child::freeze);
      case THAW -> alive(named, name).forEach(Child::thaw);
      case ISOLATE -> named.forEach(station -> ethernet.isolate(station.name()));
      case REJOIN -> named.forEach(station -> ethernet.rejoin(station.name()));
    }
  }

  /** Ends the controllers in a part that is being pulled, and keeps them from starting. */
  void powerOff(String part) {
    for (Station board : within(part)) {
      pulled.add(board.name());
      board.process().kill();
    }
  }

  void powerOn(String part) {
    start(within(part).stream().filter(board -> pulled.remove(board.name())).toList());
  }

  @Override
  public void close() {
    workers.forEach(worker -> worker.process().close());
    boards.forEach(board -> board.process().close());
    clusters.forEach(EtcdCluster::close);
    ports.close();
  }

  private EtcdCluster addCluster(LabFiles files, int size, String region) {
    String prefix = prefix(region);
    var etcd =
        new EtcdCluster(
            files.etcd().resolve(prefix),
            size,
            Optional.of(files.etcdCredentials()),
            ethernet,
            prefix);
    clusters.add(etcd);
    for (EtcdCluster.Member member : etcd.members()) {
      members.add(new Station(member.process(), region, member.url(), () -> serving(etcd, member)));
    }
    return etcd;
  }

  private void actOnRegion(Order.Action action, String region) {
    switch (action) {
      case ISOLATE -> ethernet.isolateRegion(region);
      case REJOIN -> ethernet.rejoinRegion(region);
      default ->
          throw new RefusedException(
              Reason.BAD_INPUT, region + " is a region, which can only be isolated or rejoined");
    }
  }

  private void start(List<Station> stations) {
    for (Station station : stations) {
      if (pulled.contains(station.name())) {
        throw new RefusedException(Reason.CONFLICT, station.name() + " is pulled; insert it");
      }
      if (station.process().state() == Child.State.FROZEN) {
        throw new RefusedException(Reason.CONFLICT, station.name() + " is frozen; thaw it");
      }
    }
    stations.forEach(station -> station.process().start());
    stations.forEach(station -> station.process().await(station.serving()));
  }

  /** A member that cannot be part of a majority has started as far as it can. */
  private boolean serving(EtcdCluster etcd, EtcdCluster.Member member) {
    List<EtcdCluster.Member> able =
        etcd.members().stream()
            .filter(each -> each.process().state() == Child.State.RUNNING)
            .filter(each -> !ethernet.isolated(each.name()))
            .toList();
    return !able.contains(member)
        || 2 * able.size() <= etcd.members().size()
        || etcd.healthy(member);
  }

  private static List<Child> alive(List<Station> stations, String name) {
    List<Child> alive =
        stations.stream()
            .map(Station::process)
            .filter(process -> process.state() != Child.State.DEAD)
            .toList();
    if (alive.isEmpty()) {
      throw new RefusedException(Reason.CONFLICT, name + " is not running");
    }
    return alive;
  }

  private List<Station> named(String name) {
    List<Station> named = matching(name);
    if (named.isEmpty()) {
      Stream<String> wholes = regions.stream().map(region -> prefix(region) + EtcdNames.ALL);
      throw new RefusedException(
          Reason.NOT_FOUND,
          "the lab has no process '%s'; it has %s%s"
              .formatted(
                  name,
                  Stream.concat(wholes, all().stream().map(Station::name))
                      .collect(Collectors.joining(", ")),
                  regions.size() == 1 ? "" : ", in the regions " + String.join(", ", regions)));
    }
    return named;
  }

  private List<Station> matching(String name) {
    String full = EtcdNames.in(regions.get(0), name);
    return all().stream()
        .filter(
            station ->
                full.equals(EtcdNames.in(station.region(), station.name()))
                    || (members.contains(station)
                        && full.equals(EtcdNames.in(station.region(), EtcdNames.ALL))))
        .toList();
  }

  /** The only region of a lab goes without saying. */
  private String prefix(String region) {
    return regions.size() == 1 ? "" : region + "/";
  }

  private List<Station> within(String part) {
    return boards.stream().filter(board -> (board.name() + "/").startsWith(part + "/")).toList();
  }

  private List<Station> all() {
    return Stream.of(members, boards, workers).flatMap(List::stream).toList();
  }
}
