package rioja.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import rioja.lab.LabPlan;

/** The site files that come with the benchmarks. */
final class Sites {
  private Sites() {}

  static LabPlan plan(String file) throws IOException {
    try (InputStream in = requireNonNull(Sites.class.getResourceAsStream(file))) {
      return LabPlan.of(file, new String(in.readAllBytes(), UTF_8));
    }
  }
}
