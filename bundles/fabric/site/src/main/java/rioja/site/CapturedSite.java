package rioja.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rioja.fabric.DeviceName;
import rioja.fabric.PortRef;
import rioja.fabric.nms.Discovery;

/**
 * Writes what a survey found as a site file of one chassis.
 *
 * @param number the chassis's
 */
public record CapturedSite(Discovery found, int number) {
  /** The IDs below this are kept for the controllers. */
  private static final int FIRST_PAYLOAD_ID = 2;

  /** With 8 bits, a chassis gets a multiple of so many IDs, which leaves room to grow. */
  private static final int ID_BLOCK = 0x40;

  private static final int HIGHEST_ID = 0xFD;

  public String text() {
    return """
    # What a survey of %1$s found. It sees neither slots nor boards that are not fitted.
    # Check the links' modes, which are as they had trained, and the IDs, before you apply it.
    # To flash boards from it, add the 'management' section of the file that these had.
    %2$sformat: 1
    idSize: %3$d

    templates:
      '%1$s':
    %4$s
    chassis:
      '%1$s': {template: '%1$s', number: %5$d%6$s}
    """
        .formatted(found.chassis(), puzzles(), found.idBits(), template().indent(4), number, ids());
  }

  private String puzzles() {
    return String.join(
        "",
        found.puzzles().stream()
            .map(each -> "# Left out at %s: %s.\n".formatted(end(each.port()), each.problem()))
            .toList());
  }

  private String template() {
    List<DeviceName> controllers = found.controllers();
    List<Discovery.Endpoint> endpoints = found.endpoints();
    return section("switches", found.switches().stream().map(this::describe))
        + section(
            "controllers",
            IntStream.range(0, controllers.size())
                .mapToObj(id -> "%s: 0x%02X".formatted(controllers.get(id).device(), id)))
        + section(
            "endpoints",
            IntStream.range(0, endpoints.size())
                .mapToObj(index -> describe(endpoints.get(index), FIRST_PAYLOAD_ID + index)))
        + section("links", found.links().stream().map(this::describe))
        + section("bridges", found.bridges().stream().map(port -> "- " + end(port)));
  }

  private static String section(String key, Stream<String> entries) {
    List<String> lines = entries.toList();
    return lines.isEmpty() ? "" : key + ":\n" + String.join("\n", lines).indent(2);
  }

  private String describe(Discovery.Switch chip) {
    List<Integer> ports =
        Stream.of(
                found.links().stream().flatMap(link -> Stream.of(link.a(), link.b())),
                found.bridges().stream(),
                found.puzzles().stream().map(Discovery.Puzzle::port))
            .flatMap(each -> each)
            .filter(port -> port.device().equals(chip.name()))
            .map(PortRef::number)
            .sorted()
            .toList();
    String model =
        ChipModel.withIdentity(chip.identity())
            .map(known -> known.chip().name())
            .orElse(
                "standard, identity: %s, tableLimit: %s, registerMap: %s"
                    .formatted(chip.identity(), chip.tableLimit(), chip.mapTwo() ? "II" : "I"));
    return "%s: {chip: %s, ports: [%s]}"
        .formatted(chip.name().device(), model, ChipModel.describe(ports));
  }

  private static String describe(Discovery.Endpoint endpoint, int id) {
    return "%s: {id: 0x%02X, identity: %s}"
        .formatted(endpoint.name().device(), id, endpoint.identity());
  }

  private String describe(Discovery.Link link) {
    List<String> parts = new ArrayList<>(List.of(end(link.a()), end(link.b())));
    Optional.ofNullable(link.mode()).ifPresent(mode -> parts.add(mode.toString()));
    return "- [" + String.join(", ", parts) + "]";
  }

  private String end(PortRef port) {
    boolean onSwitch = found.switches().stream().anyMatch(at -> at.name().equals(port.device()));
    return port.device().device() + (onSwitch ? ":" + port.number() : "");
  }

  private String ids() {
    int blocks = (FIRST_PAYLOAD_ID + found.endpoints().size()) / ID_BLOCK + 1;
    return found.idBits() == 8
        ? ", ids: 0x00..0x%02X".formatted(Math.min(blocks * ID_BLOCK - 1, HIGHEST_ID))
        : "";
  }
}
