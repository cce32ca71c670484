package rioja.cnms;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import rioja.cluster.peer.NoAnswerException;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.region.RegionRoute;
import rioja.cluster.store.UnknownOutcomeException;
import rioja.cnms.plan.Network;
import rioja.cnms.plan.PlanningException;
import rioja.cnms.plan.RegionPlanner;
import rioja.fabric.ChassisName;
import rioja.platform.RefusedException;

/**
 * Takes route commands one at a time. Until a command is committed, refusing it changes nothing.
 */
final class RouteDesk {
  private static final int MOST_WAITING = 256;

  /** Makes a command durable and starts on its plan. */
  interface Commitment {
    void commit(WantedRoute route, boolean wanted, RegionPlanner.Plan plan);
  }

  /** A command, with what to answer once it is in force, given whether it changed anything. */
  private record Command<T>(
      WantedRoute route,
      boolean wanted,
      CompletableFuture<T> reply,
      BiFunction<Picture, Boolean, T> answer) {
    void complete(Picture picture, boolean changed) {
      reply.complete(answer.apply(picture, changed));
    }
  }

  private final Deque<Command<?>> waiting = new ArrayDeque<>();

  /** With the chassis on each one's path. */
  private final Map<Command<?>, List<ChassisName>> committed = new LinkedHashMap<>();

  static void requireOnDemand(Orders orders) {
    if (!orders.onDemand()) {
      throw new RefusedException(
          RefusedException.Reason.CONFLICT,
          "the site routes all pairs, so there are no routes to add, remove or list; set its policy"
              + " to on-demand first");
    }
  }

  void add(Orders orders, String a, String b, CompletableFuture<RegionRoute> reply) {
    requireOnDemand(orders);
    WantedRoute route = Endpoints.route(orders, a, b);
    queue(
        new Command<>(
            route, true, reply, (picture, changed) -> new RouteReport(picture).describe(route)));
  }

  void remove(Orders orders, String a, String b, CompletableFuture<Boolean> reply) {
    requireOnDemand(orders);
    // A route outlasts its endpoints' places in the site, and can still be removed by their names.
    WantedRoute route =
        orders.routes().stream()
            .filter(each -> List.of(a + " - " + b, b + " - " + a).contains(each.toString()))
            .findFirst()
            .orElseGet(() -> Endpoints.route(orders, a, b));
    queue(new Command<>(route, false, reply, (picture, changed) -> changed));
  }

  boolean hasWaiting() {
    waiting.removeIf(command -> command.reply().isDone());
    return !waiting.isEmpty();
  }

  /** Commits or refuses the oldest command. The roll must just have been called. */
  void serveNext(
      Picture picture, Function<Orders, RegionPlanner.Plan> planner, Commitment commitment) {
    Command<?> command = waiting.remove();
    WantedRoute route = command.route();
    try {
      requireOnDemand(picture.orders());
      if (picture.orders().routes().contains(route) == command.wanted()) {
        conclude(command, picture, false, chassisOn(route, picture.network()));
        return;
      }
      RegionPlanner.Plan plan = planner.apply(picture.orders().with(route, command.wanted()));
      List<ChassisName> path =
          command.wanted() ? pathToOpen(route, picture, plan) : pathToClose(route, picture);
      committed.put(command, path);
      commitment.commit(route, command.wanted(), plan);
    } catch (PlanningException failure) {
      command.reply().completeExceptionally(unavailable(String.valueOf(failure.getMessage())));
    } catch (UnknownOutcomeException inDoubt) {
      throw inDoubt;
    } catch (RefusedException refusal) {
      committed.remove(command);
      command.reply().completeExceptionally(refusal);
    }
  }

  /** Answers the committed commands, now that all has been done that can be. */
  void answer(Picture picture) {
    committed.forEach((command, path) -> conclude(command, picture, true, path));
    committed.clear();
  }

  void refuseWaiting(String why) {
    waiting.forEach(command -> command.reply().completeExceptionally(unavailable(why)));
    waiting.clear();
  }

  void retire(RefusedException cause) {
    waiting.forEach(command -> command.reply().completeExceptionally(cause));
    committed
        .keySet()
        .forEach(
            command ->
                command
                    .reply()
                    .completeExceptionally(
                        new NoAnswerException(
                            "the CNMS lost its role half way; its successor finishes the command if"
                                + " it was stored, and repeating it is harmless")));
  }

  private void queue(Command<?> command) {
    if (hasWaiting() && waiting.size() >= MOST_WAITING) {
      throw unavailable(MOST_WAITING + " route commands are waiting already; try again");
    }
    waiting.add(command);
  }

  private static void conclude(
      Command<?> command, Picture picture, boolean changed, List<ChassisName> path) {
    Optional<String> doubt =
        command.wanted()
            ? new RouteReport(picture).gap(command.route(), picture.network())
            : path.stream()
                .filter(picture::mayHoldRoutes)
                .findFirst()
                .map(name -> name + " does not answer");
    if (doubt.isEmpty()) {
      command.complete(picture, changed);
    } else {
      String message =
          "the command is stored, and takes full effect as soon as it can: " + doubt.get();
      command
          .reply()
          .completeExceptionally(changed ? new NoAnswerException(message) : unavailable(message));
    }
  }

  private static List<ChassisName> pathToOpen(
      WantedRoute route, Picture picture, RegionPlanner.Plan plan) {
    Network planned =
        route.a().chassis().equals(route.b().chassis()) ? picture.network() : plan.routes();
    List<ChassisName> path = chassisOn(route, planned);
    requireAnswering(path.stream().filter(picture.silent()::contains).toList());
    Optional<String> gap = new RouteReport(picture).gap(route, planned);
    if (gap.isPresent()) {
      throw new RefusedException(
          RefusedException.Reason.CONFLICT,
          "no route joins %s and %s: %s".formatted(route.a(), route.b(), gap.get()));
    }
    return path;
  }

  /** A chassis that is off holds no route, and so need not answer. */
  private static List<ChassisName> pathToClose(WantedRoute route, Picture picture) {
    List<ChassisName> path = chassisOn(route, picture.network());
    requireAnswering(path.stream().filter(picture::frozen).toList());
    return path;
  }

  private static List<ChassisName> chassisOn(WantedRoute route, Network network) {
    return Stream.of(
            network.journey(route.a(), route.b().chassis()),
            network.journey(route.b(), route.a().chassis()))
        .flatMap(journey -> journey.chassis().stream())
        .distinct()
        .toList();
  }

  private static void requireAnswering(List<ChassisName> silent) {
    if (!silent.isEmpty()) {
      throw unavailable(
          "no NMS answers in %s, which the route passes; nothing was changed"
              .formatted(Bulletin.some(silent)));
    }
  }

  private static RefusedException unavailable(String why) {
    return new RefusedException(RefusedException.Reason.UNAVAILABLE, why);
  }
}
