package rioja.cli.install;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.http.documents.Problem.Kind;
import rioja.lab.Release;
import rioja.lab.etcd.EtcdCluster;
import rioja.packaging.Distribution;
import rioja.packaging.Jdk;

@Command(
    name = "package",
    description = "Build the tarball, the .deb and the image for boards.",
    footer = {
      "%nExamples:",
      "  rioja package --with-etcd",
      "  rioja package --only image --jdk /opt/jdk-17-aarch64"
    })
public final class PackageCommand extends RiojaCommand {
  enum Artefact {
    TARBALL,
    DEB,
    IMAGE
  }

  record Made(String file, long bytes) {}

  record Packaged(List<Made> artefacts) {}

  @Option(names = "--out", paramLabel = "DIR", description = "Where they go. Default: dist.")
  private Path out = Path.of("dist");

  @Option(
      names = "--only",
      paramLabel = "tarball|deb|image",
      split = ",",
      description = "Default: all three.")
  private @Nullable List<Artefact> only;

  @Option(
      names = "--jdk",
      paramLabel = "DIR",
      description = "The JDK, for any CPU, from which the image's Java is made. Default: this one.")
  private @Nullable Path jdk;

  @Option(
      names = "--with-etcd",
      description = "Put etcd in the image: the program that ETCD names, or else this machine's.")
  private boolean withEtcd;

  @Override
  public Integer call() {
    Path release = Release.locate().directory();
    if (!Files.exists(release.resolve(Distribution.SBOM))) {
      session()
          .note("There is no SBOM, as only './rioja package' in a checkout lists the libraries.");
    }
    try (Distribution distribution = new Distribution(release, out)) {
      Jdk source = jdk == null ? Jdk.running() : Jdk.at(jdk);
      for (Artefact each : only == null ? EnumSet.allOf(Artefact.class) : EnumSet.copyOf(only)) {
        session().note("Building the " + Table.show(each) + ".");
        switch (each) {
          case TARBALL -> distribution.tarball();
          case DEB -> distribution.deb();
          case IMAGE ->
              distribution.image(
                  source, withEtcd ? Optional.of(EtcdCluster.program()) : Optional.empty());
        }
      }
      List<Made> made =
          distribution.finish().stream()
              .map(file -> new Made(file.toString(), file.toFile().length()))
              .toList();
      session().print(new Packaged(made), () -> table(made));
      return DONE;
    } catch (IOException e) {
      throw Kind.UNAVAILABLE.because("cannot package: " + e);
    }
  }

  private static String table(List<Made> made) {
    return Table.of(made)
        .column("FILE", Made::file)
        .figures("MiB", each -> String.format(Locale.ROOT, "%.1f", each.bytes() / 1048576.0))
        .toString();
  }
}
