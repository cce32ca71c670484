package rioja.site;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.site.Samples.WIDE;
import static rioja.site.Samples.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;
import rioja.fabric.LinkMode;
import rioja.fabric.network.NetworkSpec;
import rioja.fabric.site.RoutingPolicy;

/** Holds the schema against the reader. */
class SchemaTest {
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
  private static final Schema SCHEMA =
      REGISTRY.getSchema(Samples.text(Samples.EXAMPLES.resolve("site.schema.json")));
  private static final JsonNode ROOT = SCHEMA.getSchemaNode();

  @Test
  void theSchemaIsValidDraft7() {
    Schema meta = REGISTRY.getSchema(SchemaLocation.of(ROOT.get("$schema").asText()));

    assertThat(meta.validate(ROOT)).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("rioja.site.Samples#siteFiles")
  void bothAcceptTheExamples(Path file) {
    assertBothAccept(Samples.text(file));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "spellings.csv", delimiter = '|', quoteCharacter = '`')
  void bothAcceptOtherSpellings(String from, String to) {
    assertBothAccept(edit(WIDE, from, to));
  }

  @ParameterizedTest(name = "{4}")
  @CsvFileSource(resources = "wrong-shape.csv", delimiter = '|', quoteCharacter = '`')
  void bothRefuseAWrongShape(String sample, String from, String to, int line, String cause) {
    String wrong = edit(Samples.named(sample), from, to);

    assertThat(SCHEMA.validate(wrong, InputFormat.YAML)).isNotEmpty();
    Samples.assertRefused(wrong, line, cause);
  }

  static Stream<Arguments> keys() {
    return Stream.of(
        Arguments.of("", SiteFormat.SITE_KEYS),
        Arguments.of("/definitions/board", SiteFormat.BOARD_KEYS),
        Arguments.of("/definitions/template", SiteFormat.TEMPLATE_KEYS),
        Arguments.of("/definitions/slot", SiteFormat.SLOT_KEYS),
        Arguments.of("/definitions/chassis", SiteFormat.CHASSIS_KEYS),
        Arguments.of("/definitions/region", SiteFormat.REGION_KEYS),
        Arguments.of("/definitions/network", NetworkFormat.KEYS),
        Arguments.of("/definitions/management", ManagementFormat.KEYS),
        Arguments.of("/definitions/switch", DeviceFormat.SWITCH_KEYS),
        Arguments.of("/definitions/endpoint", DeviceFormat.ENDPOINT_KEYS),
        Arguments.of("/definitions/controller", DeviceFormat.CONTROLLER_KEYS));
  }

  @ParameterizedTest
  @MethodSource("keys")
  void bothKnowTheSameKeysAndTheSchemaDescribesEach(String pointer, List<String> keys) {
    JsonNode properties = ROOT.at(pointer + "/properties");

    assertThat(properties.fieldNames()).toIterable().containsExactlyInAnyOrderElementsOf(keys);
    assertThat(ROOT.at(pointer + "/additionalProperties")).hasToString("false");
    for (JsonNode key : properties) {
      JsonNode meant = key.has("$ref") ? ROOT.at(key.get("$ref").asText().substring(1)) : key;
      assertThat(meant.path("description").asText()).as("%s", key).isNotBlank();
    }
  }

  @Test
  void bothKnowTheSameChips() {
    assertThat(ROOT.at("/definitions/chip/examples"))
        .map(JsonNode::asText)
        .containsExactlyElementsOf(ChipModel.NAMES);
    for (String chip : ChipModel.NAMES) {
      assertBothAccept(edit(WIDE, "chip: CPS-1616", "chip: " + chip));
    }
  }

  @Test
  void bothKnowEveryLinkMode() {
    for (int lanes : LinkMode.WIDTHS) {
      for (double gbaud : LinkMode.RATES) {
        assertBothAccept(edit(WIDE, "fpga]", "fpga, " + new LinkMode(lanes, gbaud) + "]"));
      }
    }
  }

  @Test
  void bothKnowEveryRoutingPolicy() {
    for (RoutingPolicy policy : RoutingPolicy.values()) {
      assertBothAccept(WIDE + "routing: " + policy.word());
    }
  }

  @Test
  void bothKnowTheSameUnitsOfBandwidth() {
    String network = WIDE + "networks: {n: {members: c0, bandwidth: %s}}";
    for (String right : List.of("2Gbps", "2.5 Gbit/s", "500 mbps", "9kb/s", "1 Gbits/sec")) {
      assertBothAccept(network.formatted(right));
    }
    for (String wrong : List.of("2", "2G", "2GBps", "2Gb", "2Gibps")) {
      assertThat(SCHEMA.validate(network.formatted(wrong), InputFormat.YAML)).isNotEmpty();
      assertThat(Samples.faults(network.formatted(wrong))).hasSize(1);
    }
  }

  @Test
  void bothHaveTheSameLimits() {
    assertThat(ROOT.at("/properties/networks/maxProperties").asInt())
        .isEqualTo(NetworkSpec.MOST_NETWORKS);
    assertThat(ROOT.at("/definitions/label/maxLength").asInt()).isEqualTo(Values.LONGEST_LABEL);
    assertThat(ROOT.at("/definitions/slot/properties/board/then/maxItems").asInt())
        .isEqualTo(SiteFormat.MOST_ALTERNATIVES);
  }

  private static void assertBothAccept(String text) {
    assertThat(SCHEMA.validate(text, InputFormat.YAML)).isEmpty();
    assertThat(Samples.read(text).chassis()).isNotEmpty();
  }
}
