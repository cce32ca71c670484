package rioja.container;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.differ.Baseline;
import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.osgi.Jar;
import aQute.bnd.osgi.Processor;
import aQute.bnd.service.diff.Delta;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.lab.Release;

/** Has bnd compare each API bundle with the released one in {@code cnf/baseline}. */
class BaselineTest {
  private static final Path RELEASED = Path.of("../../cnf/baseline");
  private static final List<Delta> BREAKS = List.of(Delta.MAJOR, Delta.REMOVED);

  @ParameterizedTest
  @ValueSource(strings = {"platform", "fabric", "cluster", "coordination", "grid"})
  void noPackageBreaksAndOneThatGrowsHasAHigherVersion(String area) throws Exception {
    try (Jar built = built(area);
        Jar released = released(area)) {
      assertThat(breaches(built, released)).isEmpty();
    }
  }

  @Test
  void aRemovedTypeIsABreach() throws Exception {
    try (Jar built = built("fabric");
        Jar released = released("fabric")) {
      built.remove("rioja/fabric/Identity.class");

      assertThat(breaches(built, released)).anyMatch(breach -> breach.startsWith("rioja.fabric:"));
    }
  }

  private static List<String> breaches(Jar built, Jar released) throws Exception {
    try (Processor reporter = new Processor()) {
      return new Baseline(reporter, new DiffPluginImpl())
          .baseline(built, released, null).stream()
              .filter(each -> each.mismatch || BREAKS.contains(each.packageDiff.getDelta()))
              .map(
                  each ->
                      "%s: a %s change, which needs the version %s"
                          .formatted(
                              each.packageName, each.packageDiff.getDelta(), each.suggestedVersion))
              .toList();
    }
  }

  private static Jar built(String area) throws Exception {
    return new Jar(Release.locate().jar("rioja." + area + ".api").toFile());
  }

  private static Jar released(String area) throws Exception {
    return new Jar(RELEASED.resolve("rioja." + area + ".api.jar").toFile());
  }
}
