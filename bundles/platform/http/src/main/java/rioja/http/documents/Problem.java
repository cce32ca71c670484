package rioja.http.documents;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.region.CnmsInstance;
import rioja.coordination.lock.NoMajorityException;
import rioja.fabric.nms.Impact;
import rioja.fabric.site.InvalidSiteException;
import rioja.fabric.site.InvalidSiteException.Fault;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * An error, in the form of RFC 9457.
 *
 * @param primary the board to ask instead, if this one is not the primary and knows which is
 * @param faults what is wrong with a site file
 * @param impact what a change that was refused as disruptive would have done
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Problem(
    String type,
    String title,
    int status,
    String detail,
    @Nullable BoardName primary,
    @Nullable List<Fault> faults,
    @Nullable Impact impact) {

  /** Every kind of problem, with its HTTP status. */
  public enum Kind {
    BAD_INPUT(400, "The request is wrong", Reason.BAD_INPUT),
    INVALID_SITE(400, "The site file is wrong", Reason.BAD_INPUT),
    UNAUTHORIZED(401, "The token is missing or wrong", Reason.CONFLICT),
    FORBIDDEN(403, "The caller's role does not allow this", Reason.CONFLICT),
    NOT_FOUND(404, "No such thing exists", Reason.NOT_FOUND),
    METHOD_NOT_ALLOWED(405, "The path does not take this method", Reason.BAD_INPUT),
    TOO_SLOW(408, "The body came too slowly", Reason.CONFLICT),
    CONFLICT(409, "The request conflicts with the present state", Reason.CONFLICT),
    DISRUPTIVE(409, "The change would disturb present nodes", Reason.CONFLICT),
    NOT_PRIMARY(409, "This board is not the primary", Reason.NOT_PRIMARY),
    TOO_LARGE(413, "The body is too large", Reason.BAD_INPUT),
    BUSY(429, "There are too many such requests", Reason.UNAVAILABLE),
    INTERNAL(500, "Something failed unexpectedly", Reason.CONFLICT),
    UNAVAILABLE(503, "Something that the request needs is down", Reason.UNAVAILABLE),
    SILENT(503, "No board of a chassis answers, so it was not asked", Reason.UNAVAILABLE),
    NO_MAJORITY(503, "This region is not part of a majority", Reason.UNAVAILABLE),
    NO_ANSWER(502, "A board was asked, and did not answer", Reason.UNAVAILABLE),
    TIMEOUT(504, "The work did not finish in time", Reason.UNAVAILABLE);

    private final int status;
    private final String title;
    private final Reason reason;

    Kind(int status, String title, Reason reason) {
      this.status = status;
      this.title = title;
      this.reason = reason;
    }

    public String type() {
      return "urn:rioja:problem:" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Problem problem(String detail) {
      return new Problem(type(), title, status, detail, null, null, null);
    }

    public ProblemException because(String detail) {
      return new ProblemException(problem(detail));
    }

    Reason reason() {
      return reason;
    }
  }

  public static Problem of(RefusedException refusal) {
    String detail = String.valueOf(refusal.getMessage());
    if (refusal instanceof ProblemException known) {
      return known.problem();
    }
    if (refusal instanceof InvalidSiteException invalid) {
      return Kind.INVALID_SITE.problem(detail).with(null, invalid.faults(), null);
    }
    if (refusal instanceof NoMajorityException) {
      return Kind.NO_MAJORITY.problem(detail);
    }
    Kind kind =
        switch (refusal.reason()) {
          case BAD_INPUT -> Kind.BAD_INPUT;
          case NOT_FOUND -> Kind.NOT_FOUND;
          case CONFLICT -> Kind.CONFLICT;
          case NOT_PRIMARY -> Kind.NOT_PRIMARY;
          case UNAVAILABLE -> Kind.UNAVAILABLE;
        };
    return kind.problem(detail);
  }

  public static Problem notPrimary(BoardName board, @Nullable BoardName primary) {
    String instead = primary == null ? "its chassis has none at present" : primary + " is";
    return Kind.NOT_PRIMARY
        .problem(board + " is not the primary; " + instead)
        .with(primary, null, null);
  }

  public static Problem notCnms(BoardName board, CnmsInstance active) {
    return Kind.NOT_PRIMARY
        .problem(
            "%s is not the active CNMS; %s is, at %s"
                .formatted(board, active.board(), active.address()))
        .with(active.board(), null, null);
  }

  public static Problem disruptive(Impact impact) {
    List<String> nodes = impact.disruptions().stream().map(id -> id.node().text()).toList();
    String detail =
        "this would renumber or evict %d present node(s): %s%s; give --disruptive to go ahead"
            .formatted(
                nodes.size(),
                nodes.stream().limit(5).collect(Collectors.joining(", ")),
                nodes.size() > 5 ? " and more" : "");
    return Kind.DISRUPTIVE.problem(detail).with(null, null, impact);
  }

  /** A type that only a later release knows counts as {@link Kind#INTERNAL}. */
  public Kind kind() {
    return Stream.of(Kind.values())
        .filter(kind -> kind.type().equals(type))
        .findFirst()
        .orElse(Kind.INTERNAL);
  }

  private Problem with(
      @Nullable BoardName primary, @Nullable List<Fault> faults, @Nullable Impact impact) {
    return new Problem(type, title, status, detail, primary, faults, impact);
  }
}
