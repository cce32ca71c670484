package rioja.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rioja.launcher.api.Flash;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * A partition image: a squashfs with one file that is kept for a board's identity. That file is
 * built as noise, which squashfs stores as it is and without a checksum. So flashing overwrites it
 * in place, and needs no tool.
 */
public final class Image {
  static final String IDENTITY = "identity.tar.gz";
  private static final int IDENTITY_BYTES = 1 << 20;
  private static final int MOST_BYTES = 1 << 30;
  private static final int SUPERBLOCK_BYTES = 96;
  private static final int LENGTH_FIELD = 40;
  private static final Pattern HEADING =
      Pattern.compile("rioja blank identity 1 (\\S{1,80}) (\\w{1,20}) (true|false)\n");

  /**
   * What an image holds.
   *
   * @param etcd whether it can run a member of etcd
   */
  public record Label(String version, String cpu, boolean etcd) {}

  private final byte[] content;
  private final int identityAt;
  private final Label label;

  private Image(byte[] content, int identityAt, Label label) {
    this.content = content;
    this.identityAt = identityAt;
    this.label = label;
  }

  /** Refuses a file that is not a whole image, or not what the checksums beside it say. */
  public static Image read(Path file) throws IOException {
    byte[] content = Files.size(file) > MOST_BYTES ? new byte[0] : Files.readAllBytes(file);
    String text = new String(content, ISO_8859_1);
    if (content.length < SUPERBLOCK_BYTES || !text.startsWith("hsqs")) {
      throw wrong(file, "is not an image from 'rioja package'");
    }
    if (ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN).getLong(LENGTH_FIELD)
        > content.length) {
      throw wrong(file, "is cut short");
    }
    Optional<String> listed = Checksums.in(file.toAbsolutePath().resolveSibling("")).of(file);
    if (listed.isPresent() && !listed.get().equals(Flash.sha256(file))) {
      throw wrong(file, "is damaged: it does not have the checksum that SHA256SUMS lists");
    }
    Matcher heading = HEADING.matcher(text);
    if (heading.find()) {
      Label label = new Label(heading.group(1), heading.group(2), heading.group(3).equals("true"));
      if (text.startsWith(new String(blankIdentity(label), ISO_8859_1), heading.start())) {
        return new Image(content, heading.start(), label);
      }
    }
    throw wrong(file, "has no room for an identity; is it a board's that was flashed already?");
  }

  static byte[] blankIdentity(Label label) {
    byte[] blank = new byte[IDENTITY_BYTES];
    // The specification fixes this generator's output.
    new Random(0).nextBytes(blank);
    String heading = "rioja blank identity 1 %s %s %s\n";
    ByteBuffer.wrap(blank)
        .put(heading.formatted(label.version(), label.cpu(), label.etcd()).getBytes(ISO_8859_1));
    return blank;
  }

  public Label label() {
    return label;
  }

  public int bytes() {
    return content.length;
  }

  /** The image of one board, whose files lie in a folder. */
  public byte[] withIdentity(Path folder) throws IOException {
    Path archive = Files.createTempFile("rioja-identity", ".tar.gz");
    try {
      Programs.run("tar", "-czf", archive, "-C", folder, ".");
      if (Files.size(archive) > IDENTITY_BYTES) {
        throw new RefusedException(
            Reason.BAD_INPUT, "the board's files are larger than the limit of 1 MiB, compressed");
      }
      // To gzip, zeros after its end are padding.
      byte[] identity = Arrays.copyOf(Files.readAllBytes(archive), IDENTITY_BYTES);
      return ByteBuffer.wrap(content.clone()).put(identityAt, identity).array();
    } finally {
      Files.delete(archive);
    }
  }

  private static RefusedException wrong(Path file, String cause) {
    return new RefusedException(Reason.BAD_INPUT, file + " " + cause);
  }
}
