package rioja.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The site of these tests, and edits of it. */
final class Sites {
  static final String USUAL = read("/site.yaml");
  static final String THREE_REGIONS = read("/three-regions.yaml");
  static final String RENUMBERED = edited("base: 0x28", "base: 0x30");
  static final String RELABELLED = edited("Radar", "Sonar");

  /** With one controller, which starts sooner. */
  static final String LONE =
      edited("ctl0..1: 0x00", "ctl0: 0x00").replace("[sw0..1:2, ctl0..1]", "[sw0:2, ctl0]");

  /** Two of the usual chassis, with a fibre between each pair of switches. */
  static final String PAIR =
      USUAL + "  c1: {template: pair, number: 2}\nfibres:\n  - [c0/sw0..1:6, c1/sw0..1:6]\n";

  private Sites() {}

  static String edited(String old, String replacement) {
    assertThat(USUAL).contains(old);
    return USUAL.replace(old, replacement);
  }

  /** Saves a site under a name of its own. */
  static Path save(Path directory, String text) {
    try {
      return Files.writeString(Files.createTempFile(directory, "a site&", ".yaml"), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(String resource) {
    try (InputStream in = Sites.class.getResourceAsStream(resource)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
