package rioja.container;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.osgi.Builder;
import aQute.bnd.osgi.Constants;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import rioja.lab.Release;

/** Builds version 2 of a release's bundle. It runs outside the container. */
final class Successors {
  private Successors() {}

  /**
   * Writes a bundle with the classes of the first version.
   *
   * @param components matches the classes that are its components, which are added if they are new
   */
  static void build(String symbolicName, String components, Path jar) throws Exception {
    try (Builder bnd = new Builder()) {
      for (String name : List.of(symbolicName, "rioja.fabric.api", "rioja.cluster.api")) {
        bnd.addClasspath(Release.locate().jar(name).toFile());
      }
      bnd.addClasspath(new File("target/test-classes"));
      bnd.setBundleSymbolicName(symbolicName);
      bnd.setBundleVersion("2.0.0");
      bnd.setProperty(Constants.PRIVATEPACKAGE, symbolicName + ".*," + components);
      bnd.setProperty(Constants.CONDITIONALPACKAGE, "rioja.routing.core.*");
      bnd.setProperty(Constants.DSANNOTATIONS, components);
      bnd.setProperty(Constants.NOIMPORTJAVA, "true");
      bnd.setImportPackage("!org.jspecify.*,*");
      bnd.build().write(jar.toFile());
      assertThat(bnd.getErrors()).isEmpty();
    }
  }
}
