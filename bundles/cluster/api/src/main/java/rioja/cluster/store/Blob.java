package rioja.cluster.store;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * Points at content that is stored in chunks.
 *
 * @param prefix begins the key of each of its chunks, and of nothing else
 * @param sha256 the content's digest, in hex
 */
public record Blob(String prefix, int bytes, String sha256) {
  /** The largest content. */
  public static final int MAX_BYTES = 16 * 1024 * 1024;

  /** The digest that a blob with this content has. */
  public static String digest(byte[] content) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  /** The key of a chunk. They count from 0, and even empty content has one. */
  public String chunk(int index) {
    return prefix + index;
  }

  /** Holds unless the blob was deleted, even while it was being staged. */
  public Guard present() {
    return new Guard.Present(chunk(0));
  }
}
