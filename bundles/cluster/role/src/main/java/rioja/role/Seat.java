package rioja.role;

import java.util.List;
import java.util.Optional;
import rioja.cluster.role.Tenure;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.SwitchTag;
import rioja.fabric.Term;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Wiring;
import rioja.platform.BoardName;

/**
 * Where the template puts this board and its peer.
 *
 * @param rank 0 or 1; the lower wins a tie
 * @param place what the tag of this board's own switch should say
 */
record Seat(Chassis chassis, Wiring wiring, int rank, Post own, Place place, Optional<Post> peer) {
  /** A controller with the switch port that it is wired to. */
  record Post(DeviceName name, DeviceId id, Device.Switch home, int port) {
    PortRef uplink() {
      return home.name().port(port);
    }

    BoardName board() {
      return new BoardName(name.text());
    }
  }

  static boolean exists(Chassis chassis, DeviceName board) {
    return chassis.controllers().stream().anyMatch(each -> each.name().equals(board));
  }

  static Seat of(Chassis chassis, DeviceName board) {
    Wiring wiring = chassis.wiring();
    List<Post> posts = chassis.controllers().stream().map(each -> post(wiring, each)).toList();
    int rank = posts.stream().map(Post::name).toList().indexOf(board);
    if (rank < 0) {
      throw new IllegalArgumentException(board + " is no controller of " + chassis.name());
    }
    Optional<Post> peer = posts.stream().filter(each -> !each.name().equals(board)).findFirst();
    Post own = posts.get(rank);
    Place place = new Place(chassis.number(), chassis.switchPositions().indexOf(own.home().name()));
    return new Seat(chassis, wiring, rank, own, place, peer);
  }

  private static Post post(Wiring wiring, Device.Endpoint controller) {
    PortRef uplink = wiring.peerOf(controller.name().port(0)).orElseThrow();
    Device.Switch home = (Device.Switch) wiring.device(uplink.device()).orElseThrow();
    return new Post(controller.name(), controller.id(), home, uplink.number());
  }

  boolean alone() {
    return peer.isEmpty();
  }

  /**
   * Only a primary borrows the scout ID, so in this board's own term such a doorbell is an echo.
   */
  boolean isPeers(MportEvent.Doorbell doorbell, Report rung, Optional<Tenure> held) {
    boolean scouting =
        doorbell.source().equals(DeviceId.SCOUT)
            && rung.leads()
            && !held.map(Tenure::term).equals(Optional.of(rung.term()));
    return peer.filter(other -> scouting || other.id().equals(doorbell.source())).isPresent();
  }

  /** Rank 0 takes odd terms and rank 1 even ones, so the two never take the same. */
  Term termAfter(Term highest) {
    return new Term(highest.number() + (highest.number() % 2 == rank ? 1 : 2));
  }

  /** The tag in a register, if a manager of this chassis wrote it. */
  Optional<SwitchTag> tagIn(int register) {
    return SwitchTag.decode(register).filter(tag -> tag.chassis() == chassis.number());
  }
}
