package rioja.cluster.upgrade;

import java.util.Objects;

/**
 * Names a release.
 *
 * @param digest of its version and files, in hex
 */
public record ReleaseId(String version, String digest) {
  private static final int DIGITS_SHOWN = 8;

  public ReleaseId {
    Objects.requireNonNull(version);
    requireDigest(digest);
  }

  public static String requireDigest(String text) {
    if (!text.matches("[0-9a-f]{64}")) {
      throw new IllegalArgumentException("a release is named by 64 hex digits");
    }
    return text;
  }

  @Override
  public String toString() {
    return version + " (" + digest.substring(0, DIGITS_SHOWN) + ")";
  }
}
