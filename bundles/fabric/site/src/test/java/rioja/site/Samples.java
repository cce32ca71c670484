package rioja.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.InvalidSiteException;
import rioja.fabric.site.InvalidSiteException.Fault;
import rioja.fabric.site.Site;

/** Right files, and the means to change and read them. */
final class Samples {
  static final String FILE = "racks/site.yaml";

  private static final Path OWN = Path.of("src/test/resources/rioja/site");
  static final Path EXAMPLES = Path.of("../../../docs/examples");

  static final String WIDE = named("wide.yaml");
  static final String NARROW = named("narrow.yaml");
  static final String NEUTRAL = named("neutral.json");

  private Samples() {}

  /** The shipped examples and the tests' own, in Rioja's format. */
  static List<Path> siteFiles() throws IOException {
    try (Stream<Path> files = Stream.concat(Files.list(EXAMPLES), Files.list(OWN))) {
      return files.filter(file -> file.toString().endsWith(".yaml")).sorted().toList();
    }
  }

  static String named(String name) {
    return text(OWN.resolve(name));
  }

  static String text(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String edit(String text, String from, String to) {
    assertThat(text).containsOnlyOnce(from);
    return text.replace(from, to);
  }

  static Site read(String text) {
    return new SiteFiles().read(FILE, text);
  }

  static List<Fault> faults(String text) {
    return assertThrows(InvalidSiteException.class, () -> read(text)).faults();
  }

  static void assertRefused(String text, int line, String cause) {
    assertThat(faults(text))
        .anySatisfy(
            fault ->
                assertThat(fault.toString()).startsWith(FILE + ":" + line + ": ").contains(cause));
  }

  /** The ID of each endpoint, with the first type of board in every slot. */
  static Map<String, Integer> ids(Chassis chassis) {
    return chassis.wiring().endpoints().stream()
        .collect(Collectors.toMap(each -> each.name().text(), each -> each.id().value()));
  }

  /** A device of the first chassis. */
  static Device device(Site site, String name) {
    return site.chassis()
        .get(0)
        .possibleDevices()
        .filter(device -> device.name().text().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
