package rioja.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rioja.cluster.access.Caller;
import rioja.fabric.ChassisName;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;

/** The parameters and the body of one request, checked as they are read. */
final class Call {
  private final Route route;
  private final Question question;
  private final Map<String, String> parameters;
  private final Supplier<Caller> caller;

  /** Null if another board asks, whose question has the body already. */
  private final @Nullable HttpServletRequest request;

  private @Nullable String body;

  /** Kept, lest a second reader take the rest of a refused body for the whole. */
  private @Nullable ProblemException unreadable;

  Call(Route route, String path, HttpServletRequest request, Supplier<Caller> caller) {
    // The servlet's own parser would take a body that curl labels as a form for more parameters.
    this(
        route,
        new Question(
            route.method(),
            path,
            Objects.requireNonNullElse(request.getQueryString(), ""),
            "",
            false),
        request,
        caller);
  }

  Call(Route route, Question question) {
    this(
        route,
        question,
        null,
        () -> {
          throw new IllegalStateException("only the board that was asked knows the caller");
        });
  }

  /** Refuses unknown parameters, so that a misspelt {@code dryRun} does not run for real. */
  private Call(
      Route route,
      Question question,
      @Nullable HttpServletRequest request,
      Supplier<Caller> caller) {
    this.caller = caller;
    this.route = route;
    this.question = question;
    this.request = request;
    parameters = new HashMap<>(route.match(question.path()).orElseThrow());
    String query = question.query();
    for (String pair : query.isEmpty() ? List.<String>of() : List.of(query.split("&"))) {
      String[] parts = pair.split("=", 2);
      String name = parts[0];
      if (!route.parameters().contains(name)) {
        throw Problem.Kind.BAD_INPUT.because(
            "'%s' is not among this request's parameters, %s".formatted(name, route.parameters()));
      }
      String value =
          parts.length == 1 ? "" : parse(name, parts[1], text -> URLDecoder.decode(text, UTF_8));
      if (parameters.put(name, value) != null) {
        throw Problem.Kind.BAD_INPUT.because(name + " is given twice");
      }
    }
  }

  Optional<ChassisName> chassis() {
    return optional("chassis", ChassisName::new);
  }

  <T> Optional<T> optional(String name, Function<String, T> parser) {
    return text(name).map(text -> parse(name, text, parser));
  }

  Optional<String> text(String name) {
    return Optional.ofNullable(parameters.get(name));
  }

  <T> T required(String name, Function<String, T> parser) {
    String text =
        text(name).orElseThrow(() -> Problem.Kind.BAD_INPUT.because(name + " is missing"));
    return parse(name, text, parser);
  }

  Optional<Long> number(String name, long least, long most) {
    Optional<Long> number =
        text(name).filter(text -> text.matches("[0-9]{1,18}")).map(Long::valueOf);
    if (text(name).isPresent() && number.filter(n -> n >= least && n <= most).isEmpty()) {
      throw Problem.Kind.BAD_INPUT.because(
          "%s must be a whole number from %d to %d".formatted(name, least, most));
    }
    return number;
  }

  boolean flag(String name) {
    return switch (text(name).orElse("false")) {
      case "true" -> true;
      case "false" -> false;
      default -> throw Problem.Kind.BAD_INPUT.because(name + " must be true or false");
    };
  }

  Optional<String> header(String name) {
    return Optional.ofNullable(request).map(http -> http.getHeader(name));
  }

  String path() {
    return question.path();
  }

  /** Checks the token again, and so refuses one that was revoked meanwhile. */
  Caller caller() {
    return caller.get();
  }

  /** The method, the path and the query. */
  String line() {
    return question.method()
        + " "
        + path()
        + (question.query().isEmpty() ? "" : "?" + URLDecoder.decode(question.query(), UTF_8));
  }

  /** A body that is too large to hold in memory. Its reader must count the bytes. */
  InputStream stream() throws IOException {
    return new PacedBody(Objects.requireNonNull(request).getInputStream(), System::nanoTime);
  }

  /** Goes by the declared length, so that the sender waits for no turn and sends no body. */
  void refuseIfOversized() {
    if (Objects.requireNonNull(request).getContentLengthLong() > route.mostBytes()) {
      throw tooLarge();
    }
  }

  /** This request, for another board. */
  Question question() throws IOException {
    return new Question(question.method(), path(), question.query(), body(), false);
  }

  String body() throws IOException {
    if (request == null) {
      return question.body();
    }
    if (body == null) {
      if (unreadable != null) {
        throw unreadable;
      }
      try {
        body = read();
      } catch (ProblemException e) {
        unreadable = e;
        throw e;
      }
    }
    return body;
  }

  private String read() throws IOException {
    byte[] bytes = stream().readNBytes(route.mostBytes() + 1);
    if (bytes.length > route.mostBytes()) {
      throw tooLarge();
    }
    return decode(bytes);
  }

  private ProblemException tooLarge() {
    return Problem.Kind.TOO_LARGE.because(
        "the body is larger than the limit of " + route.mostBytes() + " bytes");
  }

  private static String decode(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw Problem.Kind.BAD_INPUT.because("the body is not UTF-8 text");
    }
  }

  private static <T> T parse(String name, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw Problem.Kind.BAD_INPUT.because(name + ": " + e.getMessage());
    }
  }
}
