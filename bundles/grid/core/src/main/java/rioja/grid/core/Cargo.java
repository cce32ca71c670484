package rioja.grid.core;

import static java.util.Objects.requireNonNull;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.Blob;
import rioja.cluster.store.Guard;
import rioja.cluster.store.Store;
import rioja.cluster.store.Write;

/**
 * Content of any size: in the record itself if it is small, and else in chunks.
 *
 * @param inline in Base64
 */
public record Cargo(@Nullable String inline, @Nullable Blob blob) {
  private static final int MOST_INLINE_BYTES = 512;

  /** Nothing if a guard did not hold. */
  public static Optional<Cargo> stage(
      Store store, String prefix, byte[] content, List<Guard> guards) {
    return content.length <= MOST_INLINE_BYTES
        ? Optional.of(new Cargo(Base64.getEncoder().encodeToString(content), null))
        : store.stage(prefix, content, guards).map(blob -> new Cargo(null, blob));
  }

  /** Nothing if its chunks have been deleted. */
  public Optional<byte[]> load(Store store) {
    return blob == null
        ? Optional.of(Base64.getDecoder().decode(requireNonNull(inline)))
        : store.load(blob);
  }

  public int chunkedBytes() {
    return blob == null ? 0 : blob.bytes();
  }

  /** For the transaction that first names it. */
  public List<Guard> present() {
    return blob == null ? List.of() : List.of(blob.present());
  }

  public List<Write> deletion() {
    return blob == null ? List.of() : List.of(new Write.DeleteAll(blob.prefix()));
  }
}
