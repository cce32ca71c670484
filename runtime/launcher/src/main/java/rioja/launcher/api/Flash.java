package rioja.launcher.api;

import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes that survive a power cut once they return. */
public final class Flash {
  /** The real thing. */
  public static final Flash DEVICE = new Flash(() -> {});

  /** With less room than this, a data directory counts as full. */
  public static final long LEAST_FREE_BYTES = 32L << 20;

  private final Runnable beforeEachWrite;

  /** For a test that cuts the power. */
  public Flash(Runnable beforeEachWrite) {
    this.beforeEachWrite = beforeEachWrite;
  }

  public static String sha256(Path file) throws IOException {
    try (InputStream content = Files.newInputStream(file)) {
      return sha256(content);
    }
  }

  public static String sha256(InputStream content) throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      new DigestInputStream(content, digest).transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  /** Replaces a file in one step. Whoever has the old one open keeps it whole. */
  public void write(Path file, InputStream content) throws IOException {
    Path folder = parentOf(file);
    create(folder);
    Path draft = file.resolveSibling("." + file.getFileName());
    beforeEachWrite.run();
    try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
      beforeEachWrite.run();
      content.transferTo(out);
      out.getFD().sync();
    }
    beforeEachWrite.run();
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    sync(folder);
  }

  public void write(Path file, byte[] content) throws IOException {
    write(file, new ByteArrayInputStream(content));
  }

  /** Removes a file or a whole directory, if it is there. */
  public void delete(Path path) throws IOException {
    if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> all = Files.walk(path)) {
        for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
          beforeEachWrite.run();
          Files.delete(each);
        }
      }
      sync(parentOf(path));
    }
  }

  public void create(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      create(parentOf(directory));
      beforeEachWrite.run();
      Files.createDirectory(directory);
      sync(parentOf(directory));
    }
  }

  /** Unlike a plain channel, this one is not closed by an interrupt. */
  public void sync(Path directory) throws IOException {
    try (var entries = AsynchronousFileChannel.open(directory, StandardOpenOption.READ)) {
      entries.force(true);
    }
  }

  private static Path parentOf(Path path) {
    return Objects.requireNonNull(path.toAbsolutePath().getParent());
  }
}
