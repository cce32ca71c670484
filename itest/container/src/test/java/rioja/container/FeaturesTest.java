package rioja.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import rioja.lab.Release;
import rioja.launcher.Container;
import rioja.launcher.Feature;
import rioja.launcher.Features;
import rioja.launcher.ReleaseFolder;
import rioja.launcher.Settings;
import rioja.launcher.Setup;

class FeaturesTest {
  private static final Features FEATURES = new Features(Release.locate().directory());

  static List<String> features() {
    return FEATURES.names();
  }

  static Stream<Path> implementationBundles() {
    return FEATURES.closure(features()).stream()
        .map(Feature::bundles)
        .flatMap(List::stream)
        .filter(jar -> jar.getFileName().toString().matches("rioja\\..*(?<!\\.api|\\.grpc)\\.jar"));
  }

  @ParameterizedTest
  @MethodSource("features")
  void aFeatureStartsWithNothingButWhatItRequires(String feature, @TempDir Path cache)
      throws BundleException, IOException, InterruptedException {
    var board =
        new Setup(
            new ReleaseFolder(Release.locate().directory()),
            FEATURES.closure(List.of(feature)),
            new Settings(Map.of()),
            cache);
    Container container = new Container(board);
    try {
      container.start();

      assertThat(container.bundles())
          .hasSize(board.bundles().size() + 1)
          .allMatch(bundle -> bundle.getState() == Bundle.ACTIVE);
    } finally {
      container.stop();
    }
  }

  @ParameterizedTest
  @MethodSource("implementationBundles")
  void anImplementationBundleExportsNothing(Path bundle) throws IOException {
    try (JarFile jar = new JarFile(bundle.toFile())) {
      assertThat(jar.getManifest().getMainAttributes().getValue(Constants.EXPORT_PACKAGE)).isNull();
    }
  }
}
