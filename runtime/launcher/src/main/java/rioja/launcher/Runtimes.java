package rioja.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import rioja.launcher.api.Flash;
import rioja.launcher.api.ReleaseManifest;
import rioja.launcher.slots.Slot;

/** The Java runtimes that came with releases, each unpacked under the digest of its archive. */
record Runtimes(Path directory, String cpu) {
  /** Only an image's start script sets this. Other boards keep their system's Java. */
  private static final String VARIABLE = "RIOJA_RUNTIMES";

  static Optional<Runtimes> ofBoard() {
    return Optional.ofNullable(System.getenv(VARIABLE))
        .map(directory -> new Runtimes(Path.of(directory), System.getProperty("os.arch")));
  }

  /** Where a release has the runtime for this board. */
  String archive() {
    return ReleaseManifest.runtimeFor(cpu);
  }

  /** The home of the runtime that a slot carries. Whatever is missing or damaged is written. */
  Optional<Path> unpackFrom(Path release) throws IOException {
    Optional<Path> home = homeOf(release);
    if (home.isPresent()) {
      try (ZipFile zip = new ZipFile(release.resolve(archive()).toFile())) {
        for (ZipEntry entry : zip.stream().filter(each -> !each.isDirectory()).toList()) {
          unpack(zip, entry, home.get());
        }
      }
    }
    return home;
  }

  void keepOnly(List<Slot> slots) throws IOException {
    Set<Path> needed = new HashSet<>();
    for (Slot slot : slots) {
      if (slot.mark().isPresent()) {
        homeOf(slot.directory()).ifPresent(needed::add);
      }
    }
    if (needed.isEmpty()) {
      Flash.DEVICE.delete(directory);
    } else if (Files.exists(directory)) {
      try (Stream<Path> homes = Files.list(directory)) {
        for (Path unused : homes.filter(home -> !needed.contains(home)).toList()) {
          Flash.DEVICE.delete(unused);
        }
      }
    }
  }

  private Optional<Path> homeOf(Path release) throws IOException {
    return Files.exists(release.resolve(archive()))
        ? Optional.ofNullable(ReleaseManifest.of(release).files().get(archive()))
            .map(directory::resolve)
        : Optional.empty();
  }

  private static void unpack(ZipFile zip, ZipEntry entry, Path home) throws IOException {
    Path file = home.resolve(entry.getName()).normalize();
    if (!file.startsWith(home)) {
      throw new IOException("'" + entry.getName() + "' is no place in a Java runtime");
    }
    if (!Files.isRegularFile(file) || checksum(file) != entry.getCrc()) {
      Flash.DEVICE.write(file, zip.getInputStream(entry));
    }
    // A zip does not say which of its files are programs.
    if (!Files.isExecutable(file)) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }

  private static long checksum(Path file) throws IOException {
    try (var content = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
      content.transferTo(OutputStream.nullOutputStream());
      return content.getChecksum().getValue();
    }
  }
}
