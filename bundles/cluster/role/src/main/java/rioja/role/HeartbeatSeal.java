package rioja.role;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Ends each datagram with a code that only the holders of the chassis's key can make. */
final class HeartbeatSeal {
  static final int BYTES = 32;

  private static final String ALGORITHM = "HmacSHA256";

  private final Mac mac;

  HeartbeatSeal(byte[] key) {
    try {
      mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(key, ALGORITHM));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java has " + ALGORITHM, e);
    }
  }

  ByteBuffer close(ByteBuffer content) {
    byte[] code = codeOf(content);
    return ByteBuffer.allocate(content.remaining() + BYTES).put(content).put(code).flip();
  }

  /** The content of a datagram, unless its code is wrong. */
  Optional<ByteBuffer> open(ByteBuffer datagram) {
    int length = datagram.limit() - BYTES;
    if (length < 0) {
      return Optional.empty();
    }
    byte[] code = new byte[BYTES];
    datagram.get(length, code);
    return Optional.of(datagram.slice(0, length))
        .filter(content -> MessageDigest.isEqual(code, codeOf(content)));
  }

  private byte[] codeOf(ByteBuffer content) {
    mac.update(content.duplicate());
    return mac.doFinal();
  }
}
