package rioja.simulation;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Site files with several chassis, named c0, c1 and so on. */
public final class RegionSites {
  /** Two central switches with bridges on ports 6 and 7, and three boards that have a switch. */
  private static final String DUAL_STAR =
      """
      switches: {sw0: {chip: CPS-1848, ports: 0..7}, sw1: {chip: %s, ports: 0..7}}
      controllers: {ctl0..1: 0x00}
      slots: {s0..2: {board: duo, base: 0x04, step: 4}}
      links:
        - [sw0:0..2, s0..2/a]
        - [sw1:0..2, s0..2/b]
        - [sw0:3..4, sw1:3..4]
        - [sw0..1:5, ctl0..1]
      bridges: [sw0:6..7, sw1:6..7]
      """;

  private static final String FLAT = "{chip: standard, ports: 0..3}";

  private RegionSites() {}

  /** Two chassis with a fibre on each plane. */
  public static String pair(int idBits) {
    return of(idBits, false, 2, "[c0/sw0:6, c1/sw0:6]", "[c0/sw1:6, c1/sw1:6]");
  }

  /** Each chassis's sw0:6 leads to sw1:7 of the next. */
  public static String ring(int idBits, boolean mixed, int size) {
    return of(
        idBits,
        mixed,
        size,
        IntStream.range(0, size)
            .mapToObj(n -> "[c%d/sw0:6, c%d/sw1:7]".formatted(n, (n + 1) % size))
            .toArray(String[]::new));
  }

  /** In a mixed chassis, sw1 is an RXS and the boards' switches are flat. */
  public static String of(int idBits, boolean mixed, int size, String... fibres) {
    String chassis =
        IntStream.range(0, size)
            .mapToObj(
                n ->
                    "  c%d: {template: only, number: %d%s}\n"
                        .formatted(
                            n,
                            n + 1,
                            idBits == 8 ? ", ids: %d..%d".formatted(16 * n, 16 * n + 15) : ""))
            .collect(Collectors.joining());
    return """
    format: 1
    idSize: %d
    linkMode: 1x 5 Gbaud
    boards:
      duo:
        switches: {sw: %s}
        endpoints: {ep0..1: 0}
        links: [[sw:0..1, ep0..1]]
        connectors: {a: "sw:2", b: "sw:3"}
    templates:
      only:
    %schassis:
    %sfibres: [%s]
    """
        .formatted(
            idBits,
            mixed ? FLAT : "{chip: CPS-1616, ports: 0..3}",
            DUAL_STAR.formatted(mixed ? "RXS2448" : "CPS-1848").indent(4),
            chassis,
            String.join(", ", fibres));
  }
}
