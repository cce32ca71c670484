package rioja.client;

import java.util.List;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Card;
import rioja.coordination.federation.FederationState;
import rioja.coordination.provider.CostLink;
import rioja.coordination.provider.ProviderName;

/** A region's place among those that share locks. Each call waits some seconds for a failover. */
public final class FederationClient {
  private final Courier courier;

  FederationClient(Courier courier) {
    this.courier = courier;
  }

  public FederationState state() {
    return ask(Request.get("/federation"));
  }

  /**
   * Joins this region to another's federation. It takes an admin on both sides, and may be
   * repeated.
   *
   * @return the federation as the host sees it
   */
  public FederationState join(FederationClient host) {
    Card invitation = host.courier.askCnms(Request.get("/federation/card"), Shape.one(Card.class));
    Card own =
        courier.askCnms(
            Request.json("POST", "/federation/expect", invitation), Shape.one(Card.class));
    return host.ask(Request.json("POST", "/federation/members", own));
  }

  public FederationState remove(RegionName region) {
    return ask(Request.bare("DELETE", "/federation/members/" + region));
  }

  /** Leaves without asking the others. If they go on, a lock can be held twice. */
  public FederationState goAlone() {
    return ask(Request.post("/federation/go-alone"));
  }

  public FederationState use(ProviderName provider) {
    return ask(Request.bare("PUT", "/federation/provider").with("name", provider));
  }

  public FederationState setCosts(List<CostLink> links) {
    return ask(Request.json("PUT", "/federation/costs", links));
  }

  private FederationState ask(Request request) {
    return courier.askCnms(request, Shape.one(FederationState.class));
  }
}
