package rioja.linktest;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Responder;
import rioja.fabric.PortRef;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.PortErrors;
import rioja.linktest.Messages.Counts;

/** Tells a conductor about this chassis's switches. On a standby the manager refuses. */
@Component
public final class Lookout implements Responder {
  private static final Duration SETTLING = Duration.ofSeconds(3);

  private final ChassisManager manager;

  @Activate
  public Lookout(@Reference ChassisManager manager) {
    this.manager = manager;
  }

  @Override
  public List<Handler<?, ?>> handlers() {
    return List.of(
        new Handler<>(Messages.FOLLOW, (caller, way) -> manager.follow(way.ingress(), way.id())),
        new Handler<>(Messages.COUNT, (caller, request) -> count(request.ports())));
  }

  /** Errors are counted when a sweep finds them, and settling starts one at once. */
  private CompletableFuture<Counts> count(List<PortRef> ports) {
    return manager
        .settle()
        .orTimeout(SETTLING.toMillis(), TimeUnit.MILLISECONDS)
        .handle((view, failure) -> failure == null)
        .thenCompose(settled -> manager.errors().thenApply(all -> counts(settled, ports, all)));
  }

  private Counts counts(boolean settled, List<PortRef> ports, List<PortErrors> all) {
    return new Counts(
        manager.view().map(ChassisView::term).orElse(Term.NONE),
        settled,
        all.stream().filter(errors -> ports.contains(errors.port())).toList());
  }
}
