package rioja.simulation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Site files for scenarios. Every link is 1x 5 Gbaud, and chassis c0 has the number 1. */
final class Sites {
  /** Two controllers and four boards, s0 to s3 on ports 0 to 3, on one switch. */
  static final String ONE_SWITCH =
      of(
          """
          switches: {sw0: {chip: CPS-1848, ports: 0..7}}
          controllers: {ctl0: 0x00, ctl1: 0x01}
          slots: {s0..3: {board: plain, base: 0x10, step: 8}}
          links: [[sw0:0..3, s0..3/a], [sw0:4..5, ctl0..1]]
          """);

  /** One controller, two switches in a chain, and a board on each. */
  static final String CHAIN =
      of(
          """
          switches: {sw0..1: {chip: CPS-1848, ports: 0..7}}
          controllers: {ctl0: 0x00}
          slots: {s0: {board: plain, base: 0x05}, s1: {board: plain, base: 0xFF}}
          links: [[sw0:0, ctl0], [sw0:1, s0/a], [sw0:3, sw1:7], [sw1:3, s1/a]]
          """);

  /** Three switches in a ring with a board on each, and controllers on sw0 and sw1. */
  static final String TRIANGLE =
      of(
          """
          switches: {sw0..2: {chip: CPS-1848, ports: 0..7}}
          controllers: {ctl0: 0x00, ctl1: 0x01}
          slots: {s0..2: {board: plain, base: 0x10, step: 8}}
          links:
            - [sw0..2:0, s0..2/a]
            - [sw0:1, sw1:2]
            - [sw1:1, sw2:2]
            - [sw2:1, sw0:2]
            - [sw0..1:3, ctl0..1]
          """);

  private Sites() {}

  /** A site with one chassis from this template. Its boards are "plain", "wired" and "switched". */
  static String of(String template) {
    return """
    format: 1
    idSize: 16
    linkMode: 1x 5 Gbaud
    boards:
      plain:
        endpoints: {ep0: 0}
        connectors: {a: ep0}
      wired:
        endpoints: {fpga: {id: 3, fixed: true}}
        connectors: {a: fpga}
      switched:
        switches: {sw: {chip: CPS-1616, ports: 0..3}}
        endpoints: {ep0..1: 0}
        links: [[sw:0..1, ep0..1]]
        connectors: {a: "sw:2", b: "sw:3"}
    templates:
      only:
    %schassis:
      c0: {template: only, number: 1}
    """
        .formatted(template.indent(4));
  }

  static String example(String name) {
    try {
      return Files.readString(Path.of("../../docs/examples", name + ".yaml"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
