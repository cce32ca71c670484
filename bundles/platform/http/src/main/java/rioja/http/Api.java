package rioja.http;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import rioja.cluster.peer.Handler;
import rioja.cluster.peer.Responder;
import rioja.fabric.ChassisName;
import rioja.http.Question.Answer;
import rioja.http.documents.Limits;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;

/** Answers each request on the board that should: this one, or one that it is relayed to. */
@Component(
    immediate = true,
    service = {Api.class, Responder.class})
public final class Api implements Responder {
  private final Services services;
  private final Relay relay;
  private final EventStreams streams;
  private final List<Route> routes;
  private final Refusals refusals = new Refusals();

  @Activate
  public Api(@Reference Services services) {
    this.services = services;
    relay = new Relay(services, this::answerOwn);
    streams = new EventStreams(services, relay);
    routes = Routes.table(services, relay, streams);
  }

  @Deactivate
  void deactivate() {
    streams.close();
  }

  @Override
  public List<Handler<?, ?>> handlers() {
    return List.of(
        Handler.of(Contact.PROBE, nothing -> services.contact()),
        Handler.of(Question.ASK, this::answerPeer));
  }

  Refusals refusals() {
    return refusals;
  }

  List<Route> routes() {
    return routes;
  }

  /** The routes of a path, one for each method. */
  List<Route> at(String path) {
    List<Route> atPath = routes.stream().filter(route -> route.match(path).isPresent()).toList();
    if (atPath.isEmpty()) {
      throw Problem.Kind.NOT_FOUND.because("the API has no " + path + "; see /api/v1/openapi.json");
    }
    return atPath;
  }

  /** A client's request. Gives a document, or a {@link Reply}. */
  Object answer(Route route, Call call) throws IOException {
    call.chassis().ifPresent(services::requireMember);
    BoardName board =
        switch (route.server()) {
          case ANY_BOARD -> services.boardName();
          case CHASSIS -> relay.contact(call.chassis().orElseThrow()).board();
          case SITE_KEEPER -> keeper();
        };
    if (board.equals(services.boardName())) {
      return serve(route, call);
    }
    Question question = call.question();
    if (question.body().length() > Limits.RELAYED_CHARS) {
      throw new ProblemException(Problem.notPrimary(services.boardName(), board));
    }
    Answer answer = relay.ask(board, question);
    Problem problem = answer.problem();
    if (problem != null
        && problem.kind() == Problem.Kind.NO_ANSWER
        && !question.method().equals("GET")) {
      throw problem.kind().because(problem.detail() + "; the request may have taken effect");
    }
    return Reply.text(answer.document());
  }

  /** A primary, since only those may change the site. If there is none, this board will do. */
  private BoardName keeper() {
    if (services.contact().leading() || services.registry().current().isEmpty()) {
      return services.boardName();
    }
    List<ChassisName> led =
        services.members().stream()
            .filter(chassis -> services.recorded(chassis).primary() != null)
            .toList();
    for (ChassisName chassis :
        Stream.concat(services.ownChassis().stream(), led.stream()).distinct().limit(3).toList()) {
      Optional<Contact> contact =
          relay.find(chassis).thenApply(Optional::of).exceptionally(e -> Optional.empty()).join();
      if (contact.filter(Contact::leading).isPresent()) {
        return contact.get().board();
      }
    }
    return services.boardName();
  }

  /** Another board's question waits its turn like a client's request. */
  private Answer answerPeer(Question question) {
    try {
      Lane lane = route(question).lane();
      lane.enter();
      try {
        return answerOwn(question);
      } finally {
        lane.leave();
      }
    } catch (RefusedException e) {
      return new Answer(null, Problem.of(e));
    }
  }

  /** A question is never relayed again. */
  private Answer answerOwn(Question question) {
    try {
      Route route = route(question);
      Call call = new Call(route, question);
      if (call.chassis().isPresent() && !call.chassis().equals(services.ownChassis())) {
        throw Problem.Kind.NOT_FOUND.because(services.boardName() + " is in another chassis");
      }
      if (question.primaryOnly()) {
        services.requirePrimary();
      }
      return new Answer(Reply.JSON.writeValueAsString(serve(route, call)), null);
    } catch (RefusedException e) {
      return new Answer(null, Problem.of(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Route route(Question question) {
    return at(question.path()).stream()
        .filter(route -> route.method().equals(question.method()))
        .filter(route -> route.server() != Route.Server.ANY_BOARD)
        .findAny()
        .orElseThrow(() -> Problem.Kind.NOT_FOUND.because(question.path() + " is not relayed"));
  }

  private Object serve(Route route, Call call) throws IOException {
    try {
      return route.handler().answer(call);
    } catch (RefusedException e) {
      // This adds the primary's name, which a service that has just lost the role does not give.
      if (e.reason() == RefusedException.Reason.NOT_PRIMARY
          && route.server() != Route.Server.ANY_BOARD) {
        services.requirePrimary();
      }
      throw e;
    }
  }
}
