package rioja.networks;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.region.CnmsRole;
import rioja.cluster.store.Guard;
import rioja.fabric.ChassisName;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.site.Site;
import rioja.networks.plan.Atlas;
import rioja.overlay.Gazetteer;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Finds out what this board may build, and on what ground. */
public final class Offices {
  private final Surroundings surroundings;
  private final AtomicReference<@Nullable Gazetteer> gazetteer = new AtomicReference<>();
  private volatile Optional<Atlas> ofChassis = Optional.empty();
  private volatile Optional<Atlas> ofRegion = Optional.empty();

  Offices(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  ChassisName ownChassis() {
    return new ChassisName(surroundings.board().group());
  }

  public Gazetteer gazetteer() {
    Site site =
        surroundings
            .site()
            .orElseThrow(
                () -> new RefusedException(Reason.UNAVAILABLE, "no site has been applied yet"));
    return requireNonNull(
        gazetteer.updateAndGet(
            known -> known != null && known.site().equals(site) ? known : new Gazetteer(site)));
  }

  /** The chassis of this board's region. */
  Set<ChassisName> home() {
    List<ChassisName> known =
        Stream.concat(
                Stream.of(ownChassis()), surroundings.roles().stream().map(ChassisStatus::name))
            .toList();
    return gazetteer()
        .site()
        .regionOfAny(known)
        .map(region -> Set.copyOf(region.chassis()))
        .orElse(Set.of());
  }

  Office chassis() {
    Guard fence = surroundings.primaryFence().orElseThrow(() -> notMine("the primary"));
    ChassisView view = surroundings.ownView().orElseThrow(() -> notMine("the primary"));
    Atlas atlas = new Atlas(gazetteer(), Set.of(ownChassis()), List.of(view), Set.of(), ofChassis);
    ofChassis = Optional.of(atlas);
    return new Office(fence, null, atlas);
  }

  public Office region() {
    CnmsRole.Voice voice = voice();
    List<ChassisView> views = surroundings.await(surroundings.views());
    Set<ChassisName> unmanaged = new HashSet<>(home());
    surroundings.roles().stream()
        .filter(each -> each.primary() != null)
        .forEach(each -> unmanaged.remove(each.name()));
    Atlas atlas = new Atlas(gazetteer(), home(), views, unmanaged, ofRegion);
    ofRegion = Optional.of(atlas);
    return new Office(voice.fence(), voice.region(), atlas);
  }

  public CnmsRole.Voice voice() {
    return surroundings.voice().orElseThrow(() -> notMine("the active CNMS"));
  }

  /** Frees the region's terrain. */
  void leaveRegion() {
    ofRegion = Optional.empty();
  }

  private RefusedException notMine(String role) {
    return new RefusedException(Reason.NOT_PRIMARY, surroundings.board() + " is not " + role);
  }
}
