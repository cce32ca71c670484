package rioja.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Backup;
import rioja.cluster.records.Backup.SavedRevision;
import rioja.cluster.records.Revision;
import rioja.fabric.nms.Impact;
import rioja.http.documents.ChangeOptions;
import rioja.http.documents.IdMap;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;
import rioja.http.documents.SiteChange;
import rioja.platform.RefusedException;

/**
 * A region's site file. A board can judge a change for its own chassis alone, so a change is first
 * shown to all the others as a dry run.
 */
public final class SiteClient {
  private final Controllers home;
  private final List<Controllers> others;

  SiteClient(Controllers home, List<Controllers> others) {
    this.home = home;
    this.others = List.copyOf(others);
  }

  public SavedRevision current() {
    return home.read(Request.get("/site"), SavedRevision.class);
  }

  public SavedRevision revision(long number) {
    return once(Request.get("/site/revisions/" + number), SavedRevision.class);
  }

  /** The revisions that are kept, newest first. */
  public List<Revision> history() {
    return List.of(once(Request.get("/site/revisions"), Revision[].class));
  }

  public IdMap ids() {
    return home.read(Request.get("/site/ids"), IdMap.class);
  }

  public Backup backup() {
    return once(Request.get("/backup"), Backup.class);
  }

  /**
   * Puts a site file in force.
   *
   * @param file names it in messages and in the history
   */
  public SiteChange apply(String file, String text, ChangeOptions options) {
    Request request = Request.send("PUT", "/site", "application/yaml", text);
    return change(request.with("file", file), options);
  }

  /** Applies an earlier revision's text as a new revision. */
  public SiteChange rollback(long revision, ChangeOptions options) {
    return change(Request.post("/site/revisions/" + revision + "/rollback"), options);
  }

  public SiteChange restore(Backup backup, ChangeOptions options) {
    try {
      String text = Wire.JSON.writeValueAsString(backup);
      return change(Request.send("POST", "/restore", "application/json", text), options);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For reads that need etcd: a board that says it is away is not asked again. */
  private <T> T once(Request request, Class<T> type) {
    return home.best().board().call(request, type);
  }

  private SiteChange change(Request request, ChangeOptions options) {
    Impact elsewhere = new Impact(List.of(), List.of());
    for (Controllers other : others) {
      elsewhere = sum(elsewhere, preview(other, request, options));
    }
    boolean harmful = elsewhere != null && !elsewhere.disruptions().isEmpty();
    if (harmful && !options.dryRun() && !options.disruptive()) {
      Impact all = sum(preview(home, request, options), elsewhere);
      throw new ProblemException(Problem.disruptive(Objects.requireNonNull(all)));
    }
    SiteChange change = home.change(with(request, options), SiteChange.class);
    return new SiteChange(change.base(), change.revision(), sum(change.impact(), elsewhere));
  }

  /** Null if the chassis cannot say, which only a disruptive change may ignore. */
  private static @Nullable Impact preview(
      Controllers chassis, Request request, ChangeOptions options) {
    ChangeOptions dry = new ChangeOptions(null, true, options.disruptive());
    try {
      return chassis.change(with(request, dry), SiteChange.class).impact();
    } catch (ProblemException e) {
      if (options.disruptive() && e.reason() == RefusedException.Reason.UNAVAILABLE) {
        return null;
      }
      throw e;
    }
  }

  private static Request with(Request request, ChangeOptions options) {
    return request
        .with("base", options.base())
        .with("dryRun", options.dryRun())
        .with("disruptive", options.disruptive());
  }

  private static @Nullable Impact sum(@Nullable Impact one, @Nullable Impact other) {
    if (one == null || other == null) {
      return null;
    }
    return new Impact(
        Stream.concat(one.ids().stream(), other.ids().stream()).distinct().toList(),
        Stream.concat(one.routes().stream(), other.routes().stream()).toList());
  }
}
