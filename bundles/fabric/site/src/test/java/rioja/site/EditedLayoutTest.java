package rioja.site;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static rioja.site.Samples.read;
import static rioja.site.SiteEditorTest.add;
import static rioja.site.SiteEditorTest.remove;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import rioja.fabric.ChassisName;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Site;

/** Edits keep a file's layout. Each case of {@code edits.txt} shows a text before and after. */
class EditedLayoutTest {
  private static final String HEAD =
      """
      format: 1
      idSize: 16
      templates:
        box: {switches: {sw0: CPS-1848}, controllers: {ctl0: 0}, links: [["sw0:0", ctl0]]}
      """;

  private static final String ROW =
      HEAD
          + """
          chassis:
            c0..4: {template: box, number: 1}
            spare: {template: box, number: 9, unmanaged: [0xE000]}
          fibres:
            - [c0..3/sw0:1, c1..4/sw0:2]
            - [c4/sw0:3..4, spare/sw0:3..4, 1x 5 Gbaud]
          regions:
            east: {chassis: [spare, c0..4]}
          """;

  private static final List<UnaryOperator<String>> SAVINGS =
      List.of(
          text -> text,
          text -> "\uFEFF" + text.replace("\n", "\r\n"),
          text -> text.replace("\n", "\r"),
          String::stripTrailing);

  static Stream<Arguments> edits() {
    return Stream.of(Samples.named("edits.txt").split("(?m)^=== "))
        .skip(1)
        .map(each -> each.split("\n", 2))
        .map(each -> Arguments.of(each[0], each[1].split("---\n")[0], each[1].split("---\n")[1]));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("edits")
  void anEditChangesOnlyWhatItMust(String title, String before, String after) {
    String[] command = title.split("[ :]");
    for (UnaryOperator<String> saved : SAVINGS) {
      String text = saved.apply(HEAD + before);
      String edited =
          command[0].equals("add")
              ? add(text, "new", "box", null, null, "a/sw0:7,new/sw0:7").text()
              : remove(text, command[1]);

      assertThat(edited).isEqualTo(saved.apply(HEAD + after));
    }
  }

  @Test
  void aSiteInJsonStaysJson() throws Exception {
    ObjectMapper json = new ObjectMapper();
    Object site = new Yaml().load(ROW);
    for (String text :
        List.of(
            json.writeValueAsString(site),
            json.writerWithDefaultPrettyPrinter().writeValueAsString(site))) {
      String added = add(text, "new", "box", null, null, "c0/sw0:7,new/sw0:7").text();

      assertThat(json.readTree(remove(remove(added, "c2"), "spare")).at("/chassis").fieldNames())
          .toIterable()
          .containsExactly("c0..1", "c3..4", "new");
      assertThat(remove(added, "new")).isEqualTo(text);
    }
  }

  @Test
  void removingWhatWasAddedGivesBackTheTextInAnyLayout() {
    for (int seed = 0; seed < 100; seed++) {
      String text = restyled(new Random(seed));
      String added = add(text, "new", "box", null, null, "c0/sw0:7,new/sw0:7").text();

      assertThat(remove(added, "new")).as("seed %d", seed).isEqualTo(text);
    }
  }

  @Test
  void chassisLeaveInAnyOrderAndLayoutWhileTheOthersKeepTheirIds() {
    Site whole = read(ROW);
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      String text = restyled(random);
      List<ChassisName> left = new ArrayList<>(whole.regions().get(0).chassis());
      Collections.shuffle(left, random);
      while (left.size() > 1) {
        text = remove(text, left.remove(0).text());
        Site site = read(text);

        assertThat(site.chassis()).map(Chassis::name).hasSameElementsAs(left);
        assertThat(site.chassis())
            .allMatch(each -> each.ids().equals(whole.find(each.name()).orElseThrow().ids()));
        assertThat(site.fibres())
            .isEqualTo(
                whole.fibres().stream()
                    .filter(fibre -> left.contains(fibre.a().device().chassis()))
                    .filter(fibre -> left.contains(fibre.b().device().chassis()))
                    .toList());
      }
    }
  }

  /** The row of chassis as some tool might write it, with comments strewn in. */
  private static String restyled(Random random) {
    DumperOptions style = new DumperOptions();
    style.setDefaultFlowStyle(FlowStyle.values()[random.nextInt(FlowStyle.values().length)]);
    style.setDefaultScalarStyle(ScalarStyle.PLAIN);
    style.setIndent(2 + random.nextInt(4));
    style.setIndicatorIndent(random.nextInt(2));
    style.setPrettyFlow(random.nextBoolean());
    style.setWidth(random.nextBoolean() ? 40 : 200);
    style.setSplitLines(random.nextBoolean());
    style.setExplicitStart(random.nextBoolean());
    style.setExplicitEnd(random.nextBoolean());
    Yaml yaml = new Yaml(style);
    List<String> lines = yaml.dump(yaml.load(ROW.replace("1x 5 Gbaud", "1x5"))).lines().toList();
    String text =
        IntStream.range(0, lines.size())
            .mapToObj(
                i -> lines.get(i) + (random.nextInt(4) == 0 ? " # 注, [" + i + "] 🛰\n" : "\n"))
            .collect(joining());
    return SAVINGS.get(random.nextInt(SAVINGS.size())).apply(text);
  }
}
