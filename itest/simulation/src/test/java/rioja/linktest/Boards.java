package rioja.linktest;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import rioja.cluster.linktest.LinkTestOrder;
import rioja.cluster.linktest.LinkTestReport;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.peer.Peers;
import rioja.fabric.DeviceId;
import rioja.fabric.PortRef;
import rioja.fabric.mport.Mport;
import rioja.fabric.nms.ChassisManager;
import rioja.lab.twin.InProcessMport;
import rioja.platform.BoardName;
import rioja.platform.Json;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.simulation.Controller;
import rioja.simulation.Rig;

/**
 * The link test's parts on each controller of a rig, with the real managers behind them. Calls are
 * answered at once, and their messages pass through JSON.
 */
final class Boards implements Peers {
  private static final ObjectMapper JSON = Json.newMapper();

  private final Rig rig;
  private final Map<BoardName, List<Handler<?, ?>>> handlers = new HashMap<>();
  private final Map<Method<?, ?>, Runnable> traps = new HashMap<>();
  private final Set<BoardName> silent = new HashSet<>();
  private long nanos;

  Boards(Rig rig) {
    this.rig = rig;
    for (Controller controller : rig.controllers()) {
      fit(controller, new InProcessMport(rig.twin(), controller.name().text()));
    }
  }

  /** Gives a controller an adapter. */
  void fit(Controller controller, Mport mport) {
    BoardName board = nameOf(controller);
    List<Handler<?, ?>> all = new ArrayList<>(new Station(board, mport, () -> nanos).handlers());
    all.addAll(new Lookout(managerOf(controller)).handlers());
    handlers.put(board, all);
  }

  LinkTestReport test(LinkTestOrder order) {
    return new Conductor(order, rig.site(), this, () -> nanos).run();
  }

  /** Has something happen just before the next call of a method. */
  void before(Method<?, ?> method, Runnable action) {
    traps.put(method, action);
  }

  void silence(BoardName board) {
    silent.add(board);
  }

  void pass(Duration time) {
    nanos += time.toNanos();
  }

  static BoardName nameOf(Controller controller) {
    return new BoardName(controller.name().text());
  }

  @Override
  public <Q extends Record, A extends Record> CompletableFuture<A> call(
      BoardName board, Method<Q, A> method, Q request, Duration deadline) {
    Optional.ofNullable(traps.remove(method)).ifPresent(Runnable::run);
    if (silent.contains(board)) {
      return CompletableFuture.failedFuture(new NoAnswerException(board + " is silent"));
    }
    Handler<?, ?> handler =
        handlers.get(board).stream().filter(h -> h.method().equals(method)).findAny().orElseThrow();
    return CompletableFuture.completedFuture(request)
        .thenCompose(asked -> answer(handler, board, asked))
        .thenApply(answer -> JSON.convertValue(JSON.valueToTree(answer), method.answer()));
  }

  private static <Q extends Record, A extends Record> CompletionStage<A> answer(
      Handler<Q, A> handler, BoardName caller, Record request) {
    Q received = JSON.convertValue(JSON.valueToTree(request), handler.method().request());
    return handler.answerer().apply(caller, received);
  }

  /** The few methods that a lookout calls, without the component's thread. */
  private ChassisManager managerOf(Controller controller) {
    InvocationHandler calls =
        (proxy, method, arguments) -> {
          if (method.getName().equals("view")) {
            return controller.view();
          }
          if (!controller.managing()) {
            return CompletableFuture.failedFuture(
                new RefusedException(Reason.NOT_PRIMARY, "standby"));
          }
          return CompletableFuture.completedFuture(
              switch (method.getName()) {
                case "settle" -> controller.crew().settle();
                case "errors" -> controller.manager().errors();
                case "follow" ->
                    controller.manager().follow((PortRef) arguments[0], (DeviceId) arguments[1]);
                default -> throw new AssertionError(method);
              });
        };
    return (ChassisManager)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {ChassisManager.class}, calls);
  }
}
