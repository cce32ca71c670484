package rioja.http;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import rioja.cluster.region.CheckReport;
import rioja.cluster.region.RegionManager;
import rioja.cluster.region.RegionRoute;
import rioja.cluster.region.RegionState;
import rioja.http.documents.Limits;
import rioja.http.documents.Removal;

/** What only the active CNMS can answer. */
final class RegionResource {
  private static final Duration ROUTE_CHANGE = Duration.ofSeconds(40);
  private static final long USUAL_CHECK_MILLIS = 30_000;

  private final Services services;

  RegionResource(Services services) {
    this.services = services;
  }

  RegionState state() {
    return Waits.result(services.cnms().state(), Waits.USUAL, "reading the region's state");
  }

  RegionState settle(Call call) {
    Duration timeout = ChassisResource.timeout(call);
    return Waits.result(services.cnms().settle(), timeout, "routing between the chassis");
  }

  CheckReport check(Call call) {
    long most = Limits.WAIT.toMillis();
    Duration patience =
        Duration.ofMillis(call.number("patienceMillis", 1, most).orElse(USUAL_CHECK_MILLIS));
    return Waits.result(services.cnms().check(patience), patience.plus(Waits.USUAL), "the check");
  }

  List<RegionRoute> routes() {
    return Waits.result(services.cnms().routes(), Waits.USUAL, "listing the routes");
  }

  RegionRoute addRoute(Call call) {
    return change(call, RegionManager::addRoute);
  }

  Removal removeRoute(Call call) {
    return new Removal(change(call, RegionManager::removeRoute));
  }

  private interface Change<T> {
    CompletableFuture<T> make(RegionManager cnms, String a, String b);
  }

  private <T> T change(Call call, Change<T> change) {
    String a = call.required("a", String::valueOf);
    String b = call.required("b", String::valueOf);
    return Waits.result(
        change.make(services.cnms(), a, b),
        ROUTE_CHANGE,
        "the change, which may still take effect and can safely be repeated,");
  }
}
