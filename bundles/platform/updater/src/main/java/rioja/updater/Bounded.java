package rioja.updater;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import rioja.cluster.upgrade.Upgrades;

/** Lets streams deliver so many bytes between them, and fails them past that. */
final class Bounded {
  private long room = Upgrades.MAX_BYTES;

  InputStream of(InputStream source) {
    return new FilterInputStream(source) {
      @Override
      public int read() throws IOException {
        spend(1);
        return super.read();
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        spend(Math.max(0, count));
        return count;
      }
    };
  }

  private void spend(int bytes) throws IOException {
    room -= bytes;
    if (room < 0) {
      throw new IOException(
          "it is larger than the limit of " + (Upgrades.MAX_BYTES >> 20) + " MiB");
    }
  }
}
