package rioja.store;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import rioja.cluster.store.Blob;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Store;
import rioja.cluster.store.Transaction;
import rioja.cluster.store.Write;
import rioja.platform.RefusedException;

/** Content in chunks. They are Base64, so that every value in etcd is text. */
final class Blobs {
  private static final int CHUNK_BYTES = 192 * 1024;
  private static final String FORMAT = "1:";

  private final Store store;

  Blobs(Store store) {
    this.store = store;
  }

  Optional<Blob> stage(String prefix, byte[] content, List<Guard> guards) {
    if (content.length > Blob.MAX_BYTES) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT,
          "the store takes at most %d bytes at once, not %d"
              .formatted(Blob.MAX_BYTES, content.length));
    }
    var blob = new Blob(prefix + UUID.randomUUID() + "/", content.length, Blob.digest(content));
    for (int index = 0; index < chunks(blob); index++) {
      int start = index * CHUNK_BYTES;
      byte[] chunk =
          Arrays.copyOfRange(content, start, Math.min(start + CHUNK_BYTES, blob.bytes()));
      Write put =
          new Write.Put(blob.chunk(index), FORMAT + Base64.getEncoder().encodeToString(chunk));
      if (!store.commit(new Transaction(guards, List.of(put)))) {
        return Optional.empty();
      }
    }
    return Optional.of(blob);
  }

  Optional<byte[]> load(Blob blob) {
    if (blob.bytes() < 0 || blob.bytes() > Blob.MAX_BYTES) {
      return Optional.empty();
    }
    var content = ByteBuffer.allocate(blob.bytes());
    for (int index = 0; index < chunks(blob); index++) {
      Optional<byte[]> chunk = store.get(blob.chunk(index)).flatMap(Blobs::decode);
      if (chunk.isEmpty() || chunk.get().length > content.remaining()) {
        return Optional.empty();
      }
      content.put(chunk.get());
    }
    return Optional.of(content.array()).filter(whole -> Blob.digest(whole).equals(blob.sha256()));
  }

  private static Optional<byte[]> decode(KeyValue chunk) {
    try {
      return Optional.of(chunk.value())
          .filter(value -> value.startsWith(FORMAT))
          .map(value -> Base64.getDecoder().decode(value.substring(FORMAT.length())));
    } catch (IllegalArgumentException damaged) {
      return Optional.empty();
    }
  }

  private static int chunks(Blob blob) {
    return Math.max(1, (blob.bytes() + CHUNK_BYTES - 1) / CHUNK_BYTES);
  }
}
