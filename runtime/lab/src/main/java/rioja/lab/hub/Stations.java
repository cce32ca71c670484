package rioja.lab.hub;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.client.Context;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Site;
import rioja.lab.LabPlan;
import rioja.lab.ProcessStatus;
import rioja.lab.Release;
import rioja.lab.etcd.EtcdCluster;
import rioja.lab.host.Child;
import rioja.lab.host.Ports;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** The processes of a lab, by the names that an operator uses for them. */
final class Stations implements AutoCloseable {
  private static final String ALL_OF_ETCD = "etcd";

  private final Ports ports = new Ports();
  private final EtcdCluster etcd;
  private final List<Station> members;
  private final List<Station> boards = new ArrayList<>();
  private final Set<String> pulled = new CopyOnWriteArraySet<>();

  Stations(LabFiles files, LabPlan plan, Site site, Release release, int twinPort)
      throws IOException {
    etcd = new EtcdCluster(files.etcd(), plan.etcdMembers(), Optional.of(files.etcdCredentials()));
    members =
        etcd.members().stream()
            .map(member -> new Station(member.process(), member.url(), () -> serving(member)))
            .toList();
    var factory = new BoardFactory(files, release, plan.settings(), etcd, ports, twinPort);
    for (Chassis chassis : site.chassis()) {
      boards.addAll(factory.controllersOf(chassis));
    }
  }

  /** One board's API for each controller. A lab is one region, whatever the site says. */
  List<Context.Address> addresses(String region) {
    return boards.stream()
        .map(board -> new Context.Address(new BoardName(board.name()), region, board.url()))
        .toList();
  }

  List<ProcessStatus> statuses() {
    return all().stream().map(station -> station.status(etcd.ethernet())).toList();
  }

  void startAll() {
    start(all().stream().filter(station -> !pulled.contains(station.name())).toList());
  }

  void act(Order.Action action, String name) {
    List<Station> named = named(name);
    switch (action) {
      case START -> start(named);
      case KILL -> named.forEach(station -> station.process().kill());
      case FREEZE -> alive(named, name).forEach(Child::freeze);
      case THAW -> alive(named, name).forEach(Child::thaw);
      case ISOLATE -> named.forEach(station -> etcd.ethernet().isolate(station.name()));
      case REJOIN -> named.forEach(station -> etcd.ethernet().rejoin(station.name()));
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
    boards.forEach(board -> board.process().close());
    etcd.close();
    ports.close();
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
  private boolean serving(EtcdCluster.Member member) {
    List<EtcdCluster.Member> able =
        etcd.members().stream()
            .filter(each -> each.process().state() == Child.State.RUNNING)
            .filter(each -> !etcd.ethernet().isolated(each.name()))
            .toList();
    return !able.contains(member) || 2 * able.size() <= members.size() || etcd.healthy(member);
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
    List<Station> named =
        name.equals(ALL_OF_ETCD)
            ? members
            : all().stream().filter(station -> station.name().equals(name)).toList();
    if (named.isEmpty()) {
      throw new RefusedException(
          Reason.NOT_FOUND,
          "the lab has no process '%s'; it has %s, %s"
              .formatted(
                  name,
                  ALL_OF_ETCD,
                  all().stream().map(Station::name).collect(Collectors.joining(", "))));
    }
    return named;
  }

  private List<Station> within(String part) {
    return boards.stream().filter(board -> (board.name() + "/").startsWith(part + "/")).toList();
  }

  private List<Station> all() {
    return Stream.concat(members.stream(), boards.stream()).toList();
  }
}
