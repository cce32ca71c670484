package rioja.cli.upgrade;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import rioja.cli.RiojaCommand;
import rioja.cli.SignerOption;
import rioja.cluster.upgrade.ReleaseId;
import rioja.http.documents.Problem.Kind;
import rioja.lab.Release;
import rioja.launcher.api.ReleaseManifest;
import rioja.packaging.Jdk;
import rioja.packaging.ReleaseDraft;
import rioja.platform.tls.KeyChain;

@Command(
    name = "release",
    description = "Make signed releases.",
    subcommands = ReleaseCommand.Build.class)
public final class ReleaseCommand extends RiojaCommand {
  record Built(String file, ReleaseId release, List<String> features) {}

  @Command(
      name = "build",
      description = "Pack all that a board runs into one signed archive.",
      footer = {
        "%nExample:",
        "  rioja release build --version 1.2.0 --signer signer --add acme-driver.jar"
      })
  static final class Build extends RiojaCommand {
    @Option(
        names = "--version",
        paramLabel = "VERSION",
        description = "Such as 1.2.0. Default: that of the release that it is made from.")
    private @Nullable String version;

    @Mixin private final SignerOption signer = new SignerOption();

    @Option(
        names = "--add",
        paramLabel = "[FEATURE=]JAR",
        description =
            "A bundle that replaces its namesake, or else joins a feature, by default nms.")
    private List<String> additions = new ArrayList<>();

    @Option(
        names = "--jdk",
        paramLabel = "DIR",
        description = "Carry a Java runtime made from this JDK, for flashed boards with its CPU.")
    private List<Path> jdks = new ArrayList<>();

    @Option(
        names = "--from",
        paramLabel = "DIR",
        description = "A built release directory. Default: this command's own.")
    private @Nullable Path from;

    @Option(names = "--out", paramLabel = "FILE", description = "Default: rioja-VERSION.jar.")
    private @Nullable Path out;

    @Override
    public Integer call() {
      KeyChain identity = signer.identity(session().home());
      try (ReleaseDraft draft =
          new ReleaseDraft(from == null ? Release.locate().directory() : from)) {
        if (version != null) {
          draft.version(version);
        }
        for (String addition : additions) {
          String[] parts =
              addition.matches("[\\w-]+=.*")
                  ? addition.split("=", 2)
                  : new String[] {"nms", addition};
          draft.add(Path.of(parts[1]), parts[0]);
        }
        for (Path jdk : jdks) {
          draft.add(Jdk.at(jdk));
        }
        ReleaseManifest manifest = draft.manifest();
        Path file = out == null ? Path.of("rioja-" + manifest.version() + ".jar") : out;
        draft.seal(manifest, identity, file);
        Built built =
            new Built(
                file.toString(),
                new ReleaseId(manifest.version(), manifest.id()),
                manifest.features());
        session().print(built, () -> "%s holds release %s.".formatted(file, built.release()));
        return DONE;
      } catch (IOException e) {
        throw Kind.BAD_INPUT.because("cannot build the release: " + e);
      }
    }
  }
}
