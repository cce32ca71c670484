package rioja.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.Card;
import rioja.coordination.federation.FederationState;
import rioja.coordination.provider.CostLink;
import rioja.coordination.provider.ProviderName;
import rioja.http.documents.Problem;
import rioja.http.documents.ProblemException;

/** This region's place among those that share locks. */
final class FederationResource {
  private static final Duration CHANGE = Duration.ofSeconds(40);
  private static final String CARD = "a card, as GET /federation/card gives it";
  private static final String LINKS =
      "a list of links such as {\"a\": \"r0\", \"b\": \"r1\", \"cost\": 5}";

  private final Services services;

  FederationResource(Services services) {
    this.services = services;
  }

  FederationState state() {
    return Waits.result(services.federation().state(), Waits.USUAL, "reading the federation");
  }

  Card card() {
    return Waits.result(services.federation().card(), Waits.USUAL, "making the card");
  }

  Card expect(Call call) throws IOException {
    Card host = body(call, Card.class, CARD);
    return decided(services.federation().expect(host));
  }

  FederationState admit(Call call) throws IOException {
    Card newcomer = body(call, Card.class, CARD);
    return decided(services.federation().admit(newcomer));
  }

  FederationState remove(Call call) {
    RegionName region = call.required("region", RegionName::new);
    return decided(services.federation().remove(region));
  }

  FederationState goAlone() {
    return decided(services.federation().goAlone());
  }

  FederationState use(Call call) {
    ProviderName provider = call.required("name", ProviderName::new);
    return decided(services.federation().use(provider));
  }

  FederationState setCosts(Call call) throws IOException {
    List<CostLink> links = Arrays.asList(body(call, CostLink[].class, LINKS));
    if (links.contains(null)) {
      throw isNot(LINKS);
    }
    return decided(services.federation().setCosts(links));
  }

  private static <T> T decided(CompletableFuture<T> change) {
    return Waits.result(
        change, CHANGE, "the change, which may still take effect and can safely be repeated,");
  }

  private static <T> T body(Call call, Class<T> type, String wanted) throws IOException {
    try {
      T document =
          Reply.JSON
              .readerFor(type)
              .withFeatures(
                  DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                  DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
              .readValue(call.body());
      if (document == null) {
        throw isNot(wanted);
      }
      return document;
    } catch (JsonProcessingException e) {
      // The parser's message may quote the federation's ID, and refusals go into the audit log.
      throw isNot(wanted);
    }
  }

  private static ProblemException isNot(String wanted) {
    return Problem.Kind.BAD_INPUT.because("the body is not " + wanted);
  }
}
