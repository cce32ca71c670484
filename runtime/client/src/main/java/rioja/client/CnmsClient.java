package rioja.client;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import rioja.cluster.region.CheckReport;
import rioja.cluster.region.RegionRoute;
import rioja.cluster.region.RegionState;
import rioja.http.documents.Removal;

/** The region's active CNMS. Each call waits some seconds for a failover. */
public final class CnmsClient {
  private final Courier courier;

  CnmsClient(Courier courier) {
    this.courier = courier;
  }

  public RegionState state() {
    return courier.askCnms(Request.get("/region"), Shape.one(RegionState.class));
  }

  /**
   * Reads every chassis's hardware, and judges it.
   *
   * @param patience how long a chassis may take before it is named as silent
   */
  public CheckReport check(Duration patience) {
    Request request = Request.get("/region/check").with("patienceMillis", patience.toMillis());
    return courier.askCnms(
        request.within(patience.plus(request.patience())), Shape.one(CheckReport.class));
  }

  /** The routes that were asked for, where routing is on demand. */
  public List<RegionRoute> routes() {
    return courier.askCnms(Request.get("/region/routes"), Shape.list(RegionRoute.class));
  }

  /** Joins two endpoints, each given by name or ID, in both directions. */
  public RegionRoute addRoute(String a, String b) {
    return courier.askCnms(route("PUT", a, b), Shape.one(RegionRoute.class));
  }

  public Removal removeRoute(String a, String b) {
    return courier.askCnms(route("DELETE", a, b), Shape.one(Removal.class));
  }

  /** Gives nothing where no CNMS can run. */
  Optional<RegionState> settle(Deadline deadline) {
    return courier.askCnms(
        deadline,
        () -> Request.post("/region/settle").until(deadline),
        Shape.one(RegionState.class));
  }

  private static Request route(String method, String a, String b) {
    return Request.bare(method, "/region/routes").with("a", a).with("b", b);
  }
}
