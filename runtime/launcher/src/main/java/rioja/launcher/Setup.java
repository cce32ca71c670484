package rioja.launcher;

import java.nio.file.Path;
import java.util.List;

/**
 * What a container is to hold.
 *
 * @param features those that were asked for, and all that they require
 * @param settings the board's own, over the defaults of its features
 * @param cache where Felix keeps its bundle cache, which is emptied at each start
 */
public record Setup(ReleaseFolder release, List<Feature> features, Settings settings, Path cache) {
  /** Every jar to install, in the order in which they start. */
  public List<Path> bundles() {
    return bundlesOf(features);
  }

  List<String> featureNames() {
    return features.stream().map(Feature::name).toList();
  }

  static List<Path> bundlesOf(List<Feature> features) {
    return features.stream().flatMap(feature -> feature.bundles().stream()).distinct().toList();
  }

  /** A bundle's name in a release is that of its file. */
  static String nameOf(Path jar) {
    return jar.getFileName().toString().replaceFirst("\\.jar$", "");
  }
}
