package rioja.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** A file or block device that is to be flashed. */
public final class Target {
  private static final int STEP_BYTES = 4 << 20;
  private static final int SECTOR_BYTES = 512;
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rw-------");

  private final Path path;
  private final Path system;

  /** Takes the root under which the kernel shows {@code dev}, {@code proc} and {@code sys}. */
  public Target(Path path, Path system) throws IOException {
    this.path = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath().normalize();
    this.system = system;
  }

  /** Refuses unless the target is free, and can hold so many bytes. */
  public void requireFit(long bytes) throws IOException {
    Optional<Path> device = blockDevice();
    if (device.isEmpty() && !Files.isRegularFile(path)) {
      if (Files.exists(path) || path.startsWith(system.resolve("dev"))) {
        throw refusal("is neither a block device nor a plain file");
      }
    }
    if (device.isPresent()) {
      requireFree(device.get());
    }
    requireNoLoop();
    if ((device.isPresent() || holdsData()) && capacity() < bytes) {
      throw refusal("is too small: it has %d bytes, and the image %d".formatted(capacity(), bytes));
    }
  }

  /** Whether flashing would overwrite something. */
  public boolean holdsData() throws IOException {
    return capacity() > 0;
  }

  /** Leaves what lies beyond the image as it is. A file becomes its owner's alone, for the keys. */
  public void write(byte[] image, DoubleConsumer progress) throws IOException {
    if (blockDevice().isEmpty() && Files.exists(path)) {
      Files.setPosixFilePermissions(path, PRIVATE);
    }
    try (FileChannel channel =
        FileChannel.open(
            path,
            Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.DSYNC),
            PosixFilePermissions.asFileAttribute(PRIVATE))) {
      for (int done = 0; done < image.length; ) {
        done +=
            channel.write(ByteBuffer.wrap(image, done, Math.min(STEP_BYTES, image.length - done)));
        progress.accept((double) done / image.length);
      }
    }
  }

  /** Linux drops a device's cache when it is closed, so this reads the medium itself. */
  public void verify(byte[] image, DoubleConsumer progress) throws IOException {
    try (InputStream written = Files.newInputStream(path)) {
      for (int done = 0; done < image.length; done += STEP_BYTES) {
        byte[] expected =
            Arrays.copyOfRange(image, done, Math.min(done + STEP_BYTES, image.length));
        int differs = Arrays.mismatch(expected, written.readNBytes(expected.length));
        if (differs >= 0) {
          throw new RefusedException(
              Reason.UNAVAILABLE,
              "%s does not hold what was written, at byte %d; the medium may be worn out"
                  .formatted(path, done + differs));
        }
        progress.accept((double) (done + expected.length) / image.length);
      }
    }
  }

  private Optional<Path> blockDevice() {
    return Optional.of(system.resolve("sys/class/block/" + path.getFileName()))
        .filter(entry -> path.startsWith(system.resolve("dev")) && Files.exists(entry));
  }

  private long capacity() throws IOException {
    Optional<Path> device = blockDevice();
    return device.isPresent()
        ? SECTOR_BYTES * Long.parseLong(Files.readString(device.get().resolve("size")).strip())
        : path.toFile().length();
  }

  private static List<Path> withPartitions(Path device) throws IOException {
    return Stream.concat(
            Stream.of(device),
            entries(device).stream().filter(each -> Files.exists(each.resolve("partition"))))
        .toList();
  }

  private void requireFree(Path device) throws IOException {
    List<Path> parts = withPartitions(device);
    for (Path part : parts) {
      requireUnused(part);
    }
    if (parts.size() > 1) {
      throw refusal("is a whole disk with partitions; name the partition for the image");
    }
  }

  private void requireUnused(Path device) throws IOException {
    String number = Files.readString(device.resolve("dev")).strip();
    String node = "/dev/" + device.getFileName();
    // Btrfs shows a number of its own, so the source is compared too.
    for (String line : Files.readAllLines(system.resolve("proc/self/mountinfo"), ISO_8859_1)) {
      List<String> fields = List.of(line.split(" "));
      if (fields.get(2).equals(number) || fields.contains(node)) {
        throw refusal("is in use: %s is mounted at %s".formatted(node, fields.get(4)));
      }
    }
    Path swaps = system.resolve("proc/swaps");
    if (Files.exists(swaps) && Files.readString(swaps, ISO_8859_1).contains(node + " ")) {
      throw refusal("is in use: " + node + " is swap space");
    }
    List<Path> holders = entries(device.resolve("holders"));
    if (!holders.isEmpty()) {
      throw refusal("is in use: %s is a part of %s".formatted(node, holders.get(0).getFileName()));
    }
  }

  private void requireNoLoop() throws IOException {
    for (Path device : entries(system.resolve("sys/class/block"))) {
      Path backing = device.resolve("loop/backing_file");
      if (Files.exists(backing) && Files.readString(backing).strip().equals(path.toString())) {
        throw refusal("is in use: it is mounted or attached as /dev/" + device.getFileName());
      }
    }
  }

  private static List<Path> entries(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.list(folder)) {
      return all.toList();
    }
  }

  private RefusedException refusal(String cause) {
    return new RefusedException(Reason.BAD_INPUT, path + " " + cause);
  }
}
