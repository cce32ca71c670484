package rioja.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import rioja.cluster.network.NetworkState;
import rioja.cluster.region.RegionState;
import rioja.coordination.federation.FederationState.Standing;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.PortView;
import rioja.fabric.site.Device;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.Migration;
import rioja.grid.jobs.PartView;
import rioja.grid.jobs.ResourceTree;
import rioja.http.documents.ClaimAnswer;
import rioja.http.documents.Problem;

/** Holds {@code openapi.json} against the code. The system tests check real answers against it. */
class DescriptionTest {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

  private final JsonNode description;

  private record Operation(
      String method, String path, Set<String> inPath, Set<String> inQuery, String role) {}

  DescriptionTest() throws IOException {
    description = Reply.JSON.readTree(Routes.class.getResourceAsStream("openapi.json"));
  }

  @Test
  void everyRouteIsDescribedWithItsParametersAndNothingElseIs() {
    List<Operation> served = new Api(new Services()).routes().stream().map(this::served).toList();
    List<Operation> described =
        description
            .get("paths")
            .propertyStream()
            .flatMap(path -> described(path.getKey(), path.getValue()))
            .toList();

    assertThat(described).isNotEmpty().containsExactlyInAnyOrderElementsOf(served);
  }

  @Test
  void everyReferenceLeadsSomewhereAndEveryOperationHasItsOwnId() {
    assertThat(description.findParents("$ref"))
        .isNotEmpty()
        .noneMatch(reference -> resolved(reference).isMissingNode());
    assertThat(description.findValuesAsText("operationId")).doesNotHaveDuplicates();
  }

  @Test
  void theEnumerationsAreThoseOfTheCode() {
    assertEnumerates("NodeKind", Stream.of(Device.Kind.values()).map(Enum::name));
    assertEnumerates(
        "Fibre/properties/state", Stream.of(RegionState.Fibre.State.values()).map(Enum::name));
    assertEnumerates("Member/properties/standing", Stream.of(Standing.values()).map(Enum::name));
    assertEnumerates(
        "ClaimAnswer/properties/state", Stream.of(ClaimAnswer.State.values()).map(Enum::name));
    assertEnumerates(
        "Network/properties/tier", Stream.of(NetworkState.Tier.values()).map(Enum::name));
    assertEnumerates(
        "Network/properties/state", Stream.of(NetworkState.State.values()).map(Enum::name));
    assertEnumerates("Job/properties/state", Stream.of(JobView.State.values()).map(Enum::name));
    assertEnumerates("Part/properties/state", Stream.of(PartView.State.values()).map(Enum::name));
    assertEnumerates(
        "Migration/properties/reason", Stream.of(Migration.Reason.values()).map(Enum::name));
    assertEnumerates(
        "Agency/properties/state", Stream.of(ResourceTree.State.values()).map(Enum::name));
    assertEnumerates("DeviceState", Stream.of(DeviceState.values()).map(Enum::name));
    assertEnumerates("Port/properties/state", Stream.of(PortView.State.values()).map(Enum::name));
    assertEnumerates(
        "Problem/properties/type", Stream.of(Problem.Kind.values()).map(Problem.Kind::type));
  }

  @Test
  void whateverIsNotAuditedIsOnAShortList() {
    assertThat(new Api(new Services()).routes())
        .filteredOn(route -> !route.method().equals("GET") && !route.right().audited())
        .extracting(Route::path)
        .containsExactlyInAnyOrder(
            "/region/settle",
            "/networks/settle",
            "/locks/{lock}/claims/{claim}",
            "/locks/{lock}/claims/{claim}",
            "/locks/{lock}/claims/{claim}/renew",
            "/chassis/{chassis}/settle",
            "/chassis/{chassis}/impact",
            "/releases/{release}/plan");
  }

  private void assertEnumerates(String schema, Stream<String> values) {
    assertThat(description.at("/components/schemas/" + schema + "/enum"))
        .extracting(JsonNode::asText)
        .containsExactlyInAnyOrderElementsOf(values.toList());
  }

  private Operation served(Route route) {
    return new Operation(
        route.method(),
        route.path(),
        PLACEHOLDER
            .matcher(route.path())
            .results()
            .map(m -> m.group(1))
            .collect(Collectors.toSet()),
        Set.copyOf(route.parameters()),
        route.right().role().name());
  }

  private Stream<Operation> described(String path, JsonNode methods) {
    return methods
        .propertyStream()
        .map(
            method ->
                new Operation(
                    method.getKey().toUpperCase(Locale.ROOT),
                    path,
                    parameters(method.getValue(), "path"),
                    parameters(method.getValue(), "query"),
                    method.getValue().path("x-role").asText()));
  }

  private Set<String> parameters(JsonNode operation, String place) {
    return operation
        .path("parameters")
        .valueStream()
        .map(this::resolved)
        .filter(parameter -> parameter.get("in").asText().equals(place))
        .map(parameter -> parameter.get("name").asText())
        .collect(Collectors.toSet());
  }

  private JsonNode resolved(JsonNode node) {
    return node.has("$ref") ? description.at(node.get("$ref").asText().substring(1)) : node;
  }
}
