package rioja.bench;

import java.io.File;
import rioja.lab.Release;

/** A class path with all of a release's bundles, and the benchmarks. */
final class FlatClassPath {
  private FlatClassPath() {}

  static String of(Release release) {
    return String.join(
        File.pathSeparator,
        release.jar("rioja.launcher").toString(),
        release.directory().resolve("lib/*").toString(),
        System.getProperty("java.class.path"));
  }
}
