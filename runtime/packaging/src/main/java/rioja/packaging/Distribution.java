package rioja.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import rioja.launcher.api.Flash;
import rioja.launcher.api.ReleaseManifest;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** Packs a built release for those who have no checkout. The same release gives the same bytes. */
public final class Distribution implements AutoCloseable {
  /** The bill of a release's libraries, which {@code ./rioja package} has Maven write. */
  public static final String SBOM = "sbom.json";

  private static final String HOME = "opt/rioja";
  private static final String COMPLETION = "share/bash-completion/completions/rioja";

  private static final String LIST_MD5 =
      "cd \"$0\" && find opt usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum";

  /** What only a checkout or an image has, or what belongs to one machine's Java. */
  private static final List<String> LEFT_OUT =
      List.of(
          "lib/rioja.bench.jar",
          "lib/rioja.simulation.jar",
          "lib/cli.jsa",
          "jre",
          "bin/etcd",
          Image.IDENTITY,
          ReleaseManifest.FILE);

  private final Path out;
  private final Path scratch;
  private final Path tree;
  private final String version;
  private final List<Path> made = new ArrayList<>();

  public Distribution(Path release, Path out) throws IOException {
    version = Files.readString(release.resolve("VERSION")).strip();
    this.out = Files.createDirectories(out);
    scratch = Files.createTempDirectory("rioja-package");
    tree = copy(release, scratch.resolve("rioja-" + version));
    for (String path : LEFT_OUT) {
      Flash.DEVICE.delete(tree.resolve(path));
    }
    write(tree.resolve(COMPLETION), Programs.run(tree.resolve("bin/rioja"), "completion"));
  }

  public void tarball() throws IOException {
    Programs.run(
        "tar",
        "--create",
        "--use-compress-program=gzip -n",
        "--file=" + artefact("rioja-%s.tar.gz").toAbsolutePath(),
        "--format=gnu",
        "--sort=name",
        "--mtime=@" + Programs.EPOCH_SECONDS,
        "--owner=0",
        "--group=0",
        "--numeric-owner",
        "--directory=" + scratch,
        settled(tree).getFileName());
    bill("rioja-%s.cdx.json", List.of());
  }

  public void deb() throws IOException {
    Path root = scratch.resolve("deb");
    copy(tree, root.resolve(HOME));
    copy(tree.resolve("system"), root.resolve("usr"));
    copy(tree.resolve("share"), root.resolve("usr/share"));
    Files.createSymbolicLink(
        Files.createDirectories(root.resolve("usr/bin")).resolve("rioja"),
        Path.of("/", HOME, "bin/rioja"));
    write(root.resolve("DEBIAN/md5sums"), Programs.run("sh", "-c", LIST_MD5, root));
    // To dpkg, only a tilde sorts before the end of a version.
    String debian = version.replace('-', '~');
    for (String name : List.of("control", "postinst", "prerm", "postrm")) {
      try (InputStream text = Distribution.class.getResourceAsStream("debian/" + name)) {
        Path file = root.resolve("DEBIAN").resolve(name);
        write(file, new String(text.readAllBytes(), UTF_8).replace("@VERSION@", debian));
        file.toFile().setExecutable(!name.equals("control"));
      }
    }

    Programs.run(
        "dpkg-deb",
        "--root-owner-group",
        "-Zgzip",
        "--build",
        settled(root),
        artefact("rioja_" + debian + "_all.deb").toAbsolutePath());
  }

  /** A squashfs, with room for one board's identity. */
  public void image(Jdk jdk, Optional<Path> etcd) throws IOException {
    Path root = copy(tree, scratch.resolve("image"));
    // An image cannot change, so a board need not work out its digests at each start.
    Files.write(root.resolve(ReleaseManifest.FILE), ReleaseManifest.of(root).json());
    jdk.link(root.resolve("jre"));
    String modules = Flash.sha256(root.resolve("jre/lib/modules"));
    List<Sbom.Program> programs =
        new ArrayList<>(List.of(new Sbom.Program("openjdk", jdk.version(), modules)));
    if (etcd.isPresent()) {
      Path program = Files.copy(etcd.get(), root.resolve("bin/etcd"));
      if (!machineOf(program).equals(machineOf(root.resolve("jre/bin/java")))) {
        throw new RefusedException(
            Reason.BAD_INPUT, etcd.get() + " is not a program for " + jdk.cpu());
      }
      program.toFile().setExecutable(true);
      programs.add(new Sbom.Program("etcd", null, Flash.sha256(program)));
    }
    String name = "rioja-%s-" + jdk.cpu() + (etcd.isPresent() ? "-etcd" : "");
    if (bill(name + ".cdx.json", programs)) {
      Files.copy(
          made.get(made.size() - 1), root.resolve(SBOM), StandardCopyOption.REPLACE_EXISTING);
    }
    Path identity = settled(root).resolve(Image.IDENTITY);
    Files.write(
        identity, Image.blankIdentity(new Image.Label(version, jdk.cpu(), etcd.isPresent())));
    Files.setPosixFilePermissions(identity, PosixFilePermissions.fromString("rw-------"));
    // Every kernel with squashfs has gzip, and reads it several times as fast as xz.
    Programs.run(
        "mksquashfs",
        root,
        artefact(name + ".img").toAbsolutePath(),
        "-comp",
        "gzip",
        "-noappend",
        "-all-root",
        "-no-xattrs",
        "-quiet",
        "-no-progress");
  }

  /** Lists what was made in the file of checksums, beside what it lists already. */
  public List<Path> finish() throws IOException {
    Checksums.in(out).add(made);
    return List.copyOf(made);
  }

  @Override
  public void close() throws IOException {
    Flash.DEVICE.delete(scratch);
  }

  private boolean bill(String name, List<Sbom.Program> programs) throws IOException {
    boolean known = Files.exists(tree.resolve(SBOM));
    if (known) {
      Files.writeString(artefact(name), Sbom.of(tree.resolve(SBOM), programs));
    }
    return known;
  }

  private Path artefact(String pattern) {
    Path file = out.resolve(pattern.formatted(version));
    made.add(file);
    return file;
  }

  /** The field e_machine of an ELF header, with the width and byte order before it. */
  private static String machineOf(Path program) throws IOException {
    try (InputStream content = Files.newInputStream(program)) {
      byte[] header = Arrays.copyOf(content.readNBytes(20), 20);
      return HexFormat.of().formatHex(header, 0, 6) + HexFormat.of().formatHex(header, 18, 20);
    }
  }

  /** With rights that do not depend on who builds. */
  private static Path settled(Path folder) throws IOException {
    Programs.run("chmod", "-R", "u=rwX,go=rX,a-s", folder);
    return folder;
  }

  private static Path copy(Path folder, Path to) throws IOException {
    Programs.run("cp", "-RT", folder.toAbsolutePath(), Files.createDirectories(to));
    return to;
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    Files.writeString(file, text);
  }
}
