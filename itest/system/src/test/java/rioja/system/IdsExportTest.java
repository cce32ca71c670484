package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.http.documents.IdMap;

@Timeout(300)
class IdsExportTest {
  private static final String LABEL = "=1+1 \"*/\" \\n, ??/ %s µ1 雷达";

  /**
   * Names that differ only where a macro's cannot, and a label that means something in each form.
   */
  private static final String SITE =
      Sites.edited("\"Radar ±2 µs\"", "'" + LABEL + "'")
          + "  a-b: {template: pair, number: 2}\n"
          + "  a_b: {template: pair, number: 3}\n";

  @TempDir private Path folder;

  @Test
  void jsonHasEachPositionsAddressIdAndLabel() {
    IdMap ids =
        Cli.in(folder).json(IdMap.class, "ids export --chassis a-b", Sites.save(folder, SITE));

    assertThat(ids.nodes())
        .hasSize(6)
        .extracting(n -> n.name().text(), n -> n.slot(), n -> n.id().value(), n -> n.label())
        .contains(tuple("a-b/s1/ep0", "s1", 0x0218, LABEL), tuple("a-b/ctl1", null, 0x0201, ""));
  }

  @Test
  void csvQuotesALabelAndKeepsItFromBeingAFormula() {
    assertThat(export("csv"))
        .hasLineCount(1 + 3 * 6)
        .startsWith("name,chassis,slot,device,id,kind,board,label\r\n")
        .contains(
            "c0/s1/ep0,c0,s1,ep0,280,PAYLOAD,processor,\"'=1+1 \"\"*/\"\" \\n, ??/ %s µ1 雷达\"\r\n");
  }

  @ParameterizedTest
  @CsvSource({"gcc, c, c99", "g++, c++, c++11"})
  void theHeaderCompilesCleanlyAndGivesLabelsBackUnchanged(
      String compiler, String language, String standard) throws Exception {
    assumeTrue(run("sh", "-c", "command -v " + compiler).status() == 0, compiler + " is missing");
    Files.writeString(folder.resolve("ids.h"), export("c"));
    Files.writeString(
        folder.resolve("main.c"),
        """
        #include "ids.h"
        #include <stdio.h>
        int main(void) {
          printf("%d %d\\n", RIOJA_ID_C0_S1_EP0, RIOJA_ID_A_B_S1_EP0_0x0318);
          for (int i = 0; i < RIOJA_NODE_COUNT; i++)
            printf("%s %d %s\\n", rioja_nodes()[i].name, rioja_nodes()[i].id, rioja_nodes()[i].label);
          return 0;
        }
        """);

    run(
            compiler,
            "-x",
            language,
            "-std=" + standard,
            "-Wall",
            "-Wextra",
            "-pedantic",
            "-Werror",
            "main.c")
        .exits(0);

    assertThat(run(folder.resolve("a.out").toString()).exits(0).out().lines())
        .hasSize(1 + 3 * 6)
        .contains("280 792", "c0/s1/ep0 280 " + LABEL);
  }

  private String export(String format) {
    return Cli.in(folder).ok("ids export --format", format, Sites.save(folder, SITE));
  }

  private Outcome run(String... command) throws IOException, InterruptedException {
    return Cli.outcome(new ProcessBuilder(command).directory(folder.toFile()).start());
  }
}
