package rioja.container;

import static org.ops4j.pax.exam.CoreOptions.bundle;
import static org.ops4j.pax.exam.CoreOptions.composite;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;
import static org.ops4j.pax.exam.CoreOptions.junitBundles;
import static org.ops4j.pax.exam.CoreOptions.systemPackages;

import java.util.List;
import java.util.stream.Stream;
import org.ops4j.pax.exam.Option;
import rioja.lab.Release;
import rioja.launcher.Container;
import rioja.launcher.Features;

/** Fills a Pax Exam container from the release. It runs outside the container. */
final class Provision {
  private Provision() {}

  /**
   * The bundles of these features and of those that they require, with no settings. Tests may use
   * the lab's classes, through methods that name none of the API bundles' types.
   */
  static Option features(String... names) {
    Stream<Option> bundles =
        new Features(Release.locate().directory())
            .closure(List.of(names)).stream()
                .flatMap(feature -> feature.bundles().stream())
                .distinct()
                .map(jar -> bundle(jar.toUri().toString()));
    return composite(
        systemPackages(
            Container.SHARED_PACKAGES,
            // For Pax Exam's own bundles.
            "org.slf4j;version=1.7.36",
            "rioja.lab;rioja.lab.etcd;rioja.lab.host;rioja.launcher;rioja.twin"),
        frameworkProperty("org.apache.felix.http.require.config").value("true"),
        junitBundles(),
        composite(bundles.toArray(Option[]::new)));
  }
}
