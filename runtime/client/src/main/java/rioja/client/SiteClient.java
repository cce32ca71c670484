package rioja.client;

import java.util.List;
import rioja.cluster.records.Backup;
import rioja.cluster.records.Backup.SavedRevision;
import rioja.cluster.records.Revision;
import rioja.http.documents.ChangeOptions;
import rioja.http.documents.IdMap;
import rioja.http.documents.SiteChange;

/** A region's site file. The board that takes a change has every chassis judge it first. */
public final class SiteClient {
  private final Courier courier;

  SiteClient(Courier courier) {
    this.courier = courier;
  }

  public SavedRevision current() {
    return courier.readSite(Request.get("/site"), Shape.one(SavedRevision.class));
  }

  public SavedRevision revision(long number) {
    return courier.readSite(
        Request.get("/site/revisions/" + number), Shape.one(SavedRevision.class));
  }

  /** The revisions that are kept, newest first. */
  public List<Revision> history() {
    return courier.readSite(Request.get("/site/revisions"), Shape.list(Revision.class));
  }

  public IdMap ids() {
    return courier.readSite(Request.get("/site/ids"), Shape.one(IdMap.class));
  }

  public Backup backup() {
    return courier.readSite(Request.get("/backup"), Shape.one(Backup.class));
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

  /**
   * All but its networks, which {@link NetworkClient#restore} builds once the region has settled.
   */
  public SiteChange restore(Backup backup, ChangeOptions options) {
    return change(Request.json("POST", "/restore", backup), options);
  }

  private SiteChange change(Request request, ChangeOptions options) {
    return courier.change(
        null,
        request
            .with("base", options.base())
            .with("dryRun", options.dryRun())
            .with("disruptive", options.disruptive()),
        Shape.one(SiteChange.class));
  }
}
