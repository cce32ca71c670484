package rioja.platform;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;
import rioja.platform.tls.Credentials;

/** The board that this container runs on. */
@ProviderType
public interface Board {
  BoardName name();

  /** Without these, a board talks only on loopback, calls no other, and takes no release. */
  Optional<Credentials> credentials();

  /** The content of a local file, or nothing if it was never saved. */
  Optional<byte[]> load(String file);

  /**
   * Replaces a local file. Once this returns the content survives a power cut, and a cut before
   * that leaves the old content whole. Saving what the file already holds writes nothing.
   *
   * @throws java.io.UncheckedIOException if the data directory cannot take it
   */
  void save(String file, byte[] content);
}
