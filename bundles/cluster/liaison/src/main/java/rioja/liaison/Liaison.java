package rioja.liaison;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Responder;
import rioja.cluster.region.ChassisCalls;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.region.RouteTask;
import rioja.platform.RefusedException;

/** Passes the CNMS's errands to this board's chassis manager. */
@Component(immediate = true)
public final class Liaison implements Responder {
  private final ChassisManager manager;

  @Activate
  public Liaison(@Reference ChassisManager manager) {
    this.manager = manager;
  }

  @Override
  public List<Handler<?, ?>> handlers() {
    return List.of(
        new Handler<>(ChassisCalls.ERRAND, (cnms, errand) -> run(errand)),
        new Handler<>(ChassisCalls.READ, (cnms, nothing) -> manager.read()));
  }

  private CompletableFuture<ChassisCalls.Receipt> run(ChassisCalls.Errand errand) {
    ChassisView view =
        manager
            .view()
            .filter(seen -> seen.term().equals(errand.term()))
            .orElseThrow(
                () ->
                    new RefusedException(
                        RefusedException.Reason.NOT_PRIMARY,
                        "this board is not the primary of term " + errand.term()));
    Optional<String> stall = manager.stall();
    if (stall.isPresent()) {
      throw new RefusedException(RefusedException.Reason.UNAVAILABLE, stall.get());
    }
    RouteTask task = errand.task();
    return (task == null ? CompletableFuture.completedFuture(view) : manager.accept(task))
        .thenApply(done -> new ChassisCalls.Receipt(done.bridging().charter().version()));
  }
}
