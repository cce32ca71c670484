package rioja.nms.overlay;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.PortRef;
import rioja.fabric.driver.Exit;
import rioja.fabric.driver.RouteTable;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.network.Overlay;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.Transit;
import rioja.fabric.routing.RemoteRoutes;
import rioja.fabric.routing.Turn;
import rioja.nms.access.Navigator;
import rioja.nms.survey.Fabric;
import rioja.nms.survey.Scene;
import rioja.nms.survey.Template;
import rioja.overlay.Cell;
import rioja.overlay.Gazetteer;
import rioja.overlay.Terrain;

/**
 * A chassis's side of the logical networks. A round loads it before the ordinary routes are read,
 * and has it {@link #resurface} while they are written.
 */
public final class Overlayer {
  /** A change of the ordinary routes. */
  public interface Roadworks {
    /** Their turns between one drain and the next. */
    List<Set<Turn>> phases();

    boolean rewrites(DeviceName at, DeviceId id);

    boolean rewrites(PortRef ingress, ChassisName to);

    /** Makes the change, and gives the turns that packets may still be taking after it. */
    Set<Turn> carryOut();
  }

  private final Cover cover;
  private final LongSupplier clock;
  private final LongConsumer pause;
  private final List<CompletableFuture<Void>> waiting = new ArrayList<>();
  private final Set<Turn> draining = new HashSet<>();
  private Overlay overlay = Overlay.NONE;
  private @Nullable Wishes wishes;
  private @Nullable Terrain terrain;
  private List<PortRef> gateways = List.of();
  private boolean due;
  private boolean succeeding = true;
  private long drainedAtMillis;

  public Overlayer(Cover cover, LongSupplier clock, LongConsumer pause) {
    this.cover = cover;
    this.clock = clock;
    this.pause = pause;
  }

  public void take(Overlay next) {
    due |= !next.networks().equals(overlay.networks());
    overlay = next;
  }

  /** Completes the request once the switches hold what was last taken. */
  public void await(CompletableFuture<Void> request) {
    waiting.removeIf(CompletableFuture::isDone);
    waiting.add(request);
    if (!due && !succeeding) {
      answer();
    }
  }

  public void fail(RuntimeException cause) {
    waiting.forEach(request -> request.completeExceptionally(cause));
    waiting.clear();
  }

  public List<NetworkSpec> isolated() {
    return overlay.networks().stream()
        .map(Overlay.Layer::spec)
        .filter(NetworkSpec::isolated)
        .toList();
  }

  public boolean due() {
    return due;
  }

  /** When no packet can be left on a path that was lifted. */
  public long drainedAtMillis() {
    return drainedAtMillis;
  }

  /** Whether the switches held the overlay, and no more, when it was loaded. */
  public boolean isLaid() {
    return overlay.retired().isEmpty() && requireNonNull(wishes).areMetBy(cover.held());
  }

  public boolean settledFor(Fabric fabric) {
    return !due && gateways.equals(fabric.gateways());
  }

  public void forget() {
    cover.forget();
    due = true;
  }

  /**
   * Covers the entries that the overlay needs.
   *
   * @param inherited the predecessor's ordinary routes, if they are known
   */
  public void load(
      Template template, Fabric fabric, Navigator navigator, Optional<RemoteRoutes> inherited) {
    Gazetteer gazetteer = template.gazetteer();
    Wishes current = wishes;
    if (current == null || !current.isFor(overlay, template, fabric)) {
      current = new Wishes(overlay, new Screens(template, gazetteer, fabric), current);
      wishes = current;
    }
    Function<Cell, Optional<Exit>> ordinary =
        succeeding && template.chassis().idSize() == IdSize.BITS_8
            ? cell -> besideController(cell, gazetteer, fabric, navigator)
            : cell ->
                inherited
                    .flatMap(
                        routes ->
                            gazetteer.ownerOf(cell).map(to -> routes.exit(cell.ingress(), to)))
                    .map(port -> port.isPresent() ? Exit.port(port.getAsInt()) : Exit.DROP);
    cover.expectStrays(!overlay.equals(Overlay.NONE));
    cover.extend(current.footprint(), fabric, navigator, ordinary);
    if (succeeding) {
      cover.extend(current.leftovers(), fabric, navigator, ordinary);
    }
  }

  /** The transits that the covered entries make as they are, beside the routes of a view. */
  public Set<Transit> transitsMade(Template template, Supplier<ChassisView> view) {
    if (cover.isEmpty()) {
      return Set.of();
    }
    Terrain ground = new Terrain(view.get(), template.gazetteer());
    return ground.turns().assuming(new Trails(ground, cover.held()).allTurns()).transits();
  }

  /**
   * Brings the covered entries up to date around a change, and gives the number of its own writes.
   *
   * @param after the chassis once the change is made
   */
  public int resurface(
      Scene scene, Fabric fabric, Supplier<ChassisView> after, Roadworks works, long drainMillis) {
    int writes = 0;
    if (cover.isEmpty()) {
      // The last network may have gone only a moment ago.
      long left = drainedAtMillis - clock.getAsLong();
      if (left > 0 && !works.phases().isEmpty()) {
        pause.accept(left);
      }
      works.carryOut();
    } else {
      Wishes current = requireNonNull(wishes);
      Terrain ground = terrain(after.get(), scene.template().gazetteer());
      Resurfacing change =
          new Resurfacing(
              ground,
              current.on(ground),
              cover.held(),
              new Hands(scene.navigator(), fabric, drainMillis));
      change.lift(works.phases(), cell -> isRewritten(cell, works, scene.template().gazetteer()));
      writes = change.lay(works.carryOut());
      cover.retain(current.footprint());
    }
    gateways = fabric.gateways();
    due = false;
    succeeding = false;
    return writes;
  }

  /** Tells those who wait that a round has finished. */
  public void answer() {
    waiting.forEach(request -> request.complete(null));
    waiting.clear();
  }

  /** Working out the ordinary turns costs more than most changes do. */
  private Terrain terrain(ChassisView view, Gazetteer gazetteer) {
    if (terrain == null || !terrain.view().equals(view) || !terrain.gazetteer().equals(gazetteer)) {
      terrain = new Terrain(view, gazetteer);
    }
    return terrain;
  }

  /** With 8-bit IDs no network covers a far controller's entry, which shows its chassis's route. */
  private static Optional<Exit> besideController(
      Cell cell, Gazetteer gazetteer, Fabric fabric, Navigator navigator) {
    RouteTable table = navigator.chip(fabric.switchAt(cell.ingress())).routes();
    return gazetteer
        .ownerOf(cell)
        .flatMap(gazetteer.site()::find)
        .flatMap(owner -> owner.controllers().stream().findFirst())
        .map(controller -> table.readRemote(cell.ingress().number(), controller.id()));
  }

  private static boolean isRewritten(Cell cell, Roadworks works, Gazetteer gazetteer) {
    return cell.remote()
        ? gazetteer.ownerOf(cell).filter(to -> works.rewrites(cell.ingress(), to)).isPresent()
        : works.rewrites(cell.at(), cell.id());
  }

  private final class Hands implements Resurfacing.Hands {
    private final Navigator navigator;
    private final Fabric fabric;
    private final long drainMillis;

    Hands(Navigator navigator, Fabric fabric, long drainMillis) {
      this.navigator = navigator;
      this.fabric = fabric;
      this.drainMillis = drainMillis;
    }

    @Override
    public void write(Cell cell, Exit exit, Set<Turn> givenUp) {
      if (!givenUp.isEmpty()) {
        draining().addAll(givenUp);
        drainedAtMillis = clock.getAsLong() + drainMillis;
      }
      cover.write(cell, exit, navigator.chip(fabric.switchAt(cell.ingress())).routes());
    }

    @Override
    public void drain() {
      pause.accept(drainMillis);
    }

    @Override
    public Set<Turn> draining() {
      if (clock.getAsLong() >= drainedAtMillis) {
        draining.clear();
      }
      return draining;
    }
  }
}
