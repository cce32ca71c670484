package rioja.updater;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import rioja.cluster.upgrade.ReleaseId;
import rioja.launcher.api.Flash;
import rioja.launcher.api.ReleaseManifest;
import rioja.platform.tls.Trust;

/**
 * The verified releases that wait on this board, a directory each. A file that the board already
 * has is linked, so a release costs only what is new in it.
 */
final class Depot {
  /** Gives the files of one release, the seal included. */
  interface Source {
    InputStream open(String path) throws IOException;
  }

  private static final int KEPT = 3;
  private static final int END_BYTES = ZipFile.ENDHDR;
  private static final int MOST_INDEX_BYTES = 1024 * 1024;

  private final Flash flash = Flash.DEVICE;
  private final Path factoryRelease;
  private final List<Path> slots;
  private final Supplier<Trust> trust;
  private final Path root;
  private @Nullable ReleaseManifest factory;
  private Optional<Path> lastFound = Optional.empty();

  /** Takes its own directory, and those of the releases that the board holds anyway. */
  Depot(Path root, Path factoryRelease, List<Path> slots, Supplier<Trust> trust) {
    this.root = root;
    this.factoryRelease = factoryRelease;
    this.slots = slots;
    this.trust = trust;
  }

  /** Takes an archive, all of which must be as its signed manifest says. */
  synchronized ReleaseManifest store(InputStream upload) throws IOException {
    Path file = root.resolve("upload");
    try {
      flash.write(file, new Bounded().of(upload));
      try (ZipFile archive = open(file)) {
        byte[] seal = Seal.cutFrom(archive);
        ReleaseManifest manifest = verify(new ByteArrayInputStream(seal));
        compare(archive, manifest);
        assemble(manifest, path -> archive.getInputStream(archive.getEntry(path)));
        return manifest;
      }
    } finally {
      flash.delete(file);
      flash.delete(root.resolve(".upload"));
    }
  }

  /** Takes a release from another board, which is trusted no more than an upload. */
  synchronized Path fetch(String digest, Source source) throws IOException {
    ReleaseManifest manifest = verify(new Bounded().of(source.open(Seal.FILE)));
    if (!manifest.id().equals(digest)) {
      throw new IOException("another release was sent");
    }
    return assemble(manifest, source);
  }

  /**
   * A whole copy of a release: one that this board has run, or that waits here under a seal that is
   * still good.
   */
  synchronized Optional<Path> find(String digest) {
    lastFound =
        Stream.of(List.of(root.resolve(digest)), slots, List.of(factoryRelease))
            .flatMap(List::stream)
            .filter(each -> isWhole(each, digest))
            .findFirst();
    return lastFound;
  }

  /**
   * As {@link #find}, but it believes the last look. The launcher checks each file that it copies.
   */
  synchronized Optional<Path> recall(String digest) {
    return lastFound
        .filter(release -> release.equals(root.resolve(digest)) && Files.exists(release))
        .or(() -> find(digest));
  }

  /** One file of a release that waits here. */
  Path file(String digest, String path) throws IOException {
    Path release = root.resolve(ReleaseId.requireDigest(digest));
    if (!path.equals(Seal.FILE) && !ReleaseManifest.of(release).files().containsKey(path)) {
      throw new NoSuchFileException(path);
    }
    return release.resolve(path);
  }

  /** Drops all but the latest few, and those that are still needed. */
  synchronized void prune(Set<String> needed) throws IOException {
    List<Path> all = releases();
    for (Path old : all.subList(Math.min(KEPT, all.size()), all.size())) {
      if (!needed.contains(old.getFileName().toString())) {
        flash.delete(old);
      }
    }
  }

  /** The JDK reads an archive's whole index into the heap, so its size is looked at first. */
  private static ZipFile open(Path file) throws IOException {
    ByteBuffer end = ByteBuffer.allocate(END_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    try (FileChannel channel = FileChannel.open(file)) {
      channel.read(end, Math.max(0, channel.size() - END_BYTES));
    }
    if (end.getInt(0) != ZipFile.ENDSIG) {
      throw new IOException("it is truncated, or no archive");
    }
    if (Integer.toUnsignedLong(end.getInt(ZipFile.ENDSIZ)) > MOST_INDEX_BYTES) {
      throw new IOException("its index is larger than the limit of 1 MiB");
    }
    try {
      return new ZipFile(file.toFile());
    } catch (IOException e) {
      throw new IOException("it is damaged: " + e.getMessage(), e);
    }
  }

  private ReleaseManifest verify(InputStream seal) throws IOException {
    flash.delete(draft());
    flash.write(draft().resolve(Seal.FILE), seal);
    return Seal.verify(draft().resolve(Seal.FILE), trust.get());
  }

  private static void compare(ZipFile archive, ReleaseManifest manifest) throws IOException {
    Set<String> missing = new TreeSet<>(manifest.files().keySet());
    Bounded unpacked = new Bounded();
    for (ZipEntry entry :
        archive.stream().filter(each -> !Seal.includes(each.getName())).toList()) {
      if (!missing.remove(entry.getName())) {
        throw new IOException(
            "it holds '" + entry.getName() + "', which its manifest does not name");
      }
      if (!Flash.sha256(unpacked.of(archive.getInputStream(entry)))
          .equals(manifest.files().get(entry.getName()))) {
        throw new IOException(entry.getName() + " was altered after it was signed");
      }
    }
    if (!missing.isEmpty()) {
      throw new IOException("it lacks " + missing);
    }
  }

  /** Completes the draft that holds the seal, and gives it its name. */
  private Path assemble(ReleaseManifest manifest, Source source) throws IOException {
    Bounded unpacked = new Bounded();
    List<Path> folders =
        manifest.files().keySet().stream()
            .map(path -> draft().resolve(path.substring(0, path.indexOf('/'))))
            .distinct()
            .toList();
    for (Path folder : folders) {
      flash.create(folder);
    }
    for (String path : manifest.files().keySet()) {
      Path file = draft().resolve(path);

      if (!link(manifest, path, file)) {
        try (InputStream content = unpacked.of(source.open(path))) {
          flash.write(file, content);
        }
        if (!manifest.holds(draft(), path)) {
          throw new IOException(path + " was altered after it was signed");
        }
      }
    }
    for (Path folder : folders) {
      flash.sync(folder);
    }
    flash.write(draft().resolve(ReleaseManifest.FILE), manifest.json());
    Path release = root.resolve(manifest.id());
    long latest =
        releases().stream().mapToLong(each -> each.toFile().lastModified()).max().orElse(0);
    if (isWhole(release, manifest.id())) {
      // It may be in use, so only its seal is renewed.
      Files.move(
          draft().resolve(Seal.FILE), release.resolve(Seal.FILE), StandardCopyOption.ATOMIC_MOVE);
      flash.delete(draft());
    } else {
      flash.delete(release);
      Files.move(draft(), release, StandardCopyOption.ATOMIC_MOVE);
    }
    // These times give the order of arrival, whatever the clock says.
    Files.setLastModifiedTime(release, FileTime.fromMillis(latest + 1000));
    flash.sync(root);
    return release;
  }

  private boolean link(ReleaseManifest manifest, String path, Path file) throws IOException {
    if (isFactorys(manifest, path)) {
      Files.createSymbolicLink(file, factoryRelease.resolve(path));
      return true;
    }
    for (Path other : releases()) {
      if (!Files.isSymbolicLink(other.resolve(path)) && manifest.holds(other, path)) {
        Files.createLink(file, other.resolve(path));
        return true;
      }
    }
    return false;
  }

  private boolean isWhole(Path release, String digest) {
    try {
      ReleaseManifest manifest =
          release.equals(factoryRelease) ? factory() : ReleaseManifest.of(release);
      if (!manifest.id().equals(digest)) {
        return false;
      }
      if (release.startsWith(root)) {
        Seal.verify(release.resolve(Seal.FILE), trust.get());
      }
      for (String path : manifest.files().keySet()) {
        boolean linked = Files.isSymbolicLink(release.resolve(path)) && isFactorys(manifest, path);
        if (!linked && !manifest.holds(release, path)) {
          return false;
        }
      }
      return true;
    } catch (IOException damaged) {
      return false;
    }
  }

  private boolean isFactorys(ReleaseManifest manifest, String path) throws IOException {
    return Objects.equals(factory().files().get(path), manifest.files().get(path));
  }

  private ReleaseManifest factory() throws IOException {
    if (factory == null) {
      factory = ReleaseManifest.of(factoryRelease);
    }
    return factory;
  }

  /** The latest first. */
  private List<Path> releases() throws IOException {
    try (Stream<Path> all = Files.list(root)) {
      return all.filter(each -> each.getFileName().toString().matches("[0-9a-f]{64}"))
          .sorted(Comparator.comparing((Path each) -> each.toFile().lastModified()).reversed())
          .toList();
    }
  }

  private Path draft() {
    return root.resolve("draft");
  }
}
