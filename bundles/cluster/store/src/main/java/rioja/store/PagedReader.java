package rioja.store;

import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Store;
import rioja.platform.RefusedException;

/** Reads a prefix in pages that all stand at the first one's revision. */
final class PagedReader {
  private static final int PAGE_KEYS = 512;
  private static final int ATTEMPTS = 3;

  private PagedReader() {}

  static Snapshot read(Member member, String prefix, boolean keysOnly) {
    for (int attempt = 1; ; attempt++) {
      try {
        return pages(member, prefix, keysOnly);
      } catch (Failure failure) {
        if (!failure.is(Failure.Kind.REVISION_GONE) || attempt == ATTEMPTS) {
          throw failure;
        }
      }
    }
  }

  private static Snapshot pages(Member member, String prefix, boolean keysOnly) {
    var entries = new TreeMap<String, KeyValue>();
    String from = prefix;
    long revision = 0;
    long chars = 0;
    int limit = PAGE_KEYS;
    while (true) {
      Member.Page page;
      try {
        page = member.page(prefix, from, revision, limit, keysOnly);
      } catch (Failure failure) {
        // etcd limits a page by keys and not by bytes, so only trying finds the size that fits.
        if (!failure.is(Failure.Kind.REPLY_TOO_LARGE) || limit == 1) {
          throw failure;
        }
        limit /= 8;
        continue;
      }
      revision = revision == 0 ? page.revision() : revision;
      for (KeyValue entry : page.entries()) {
        entries.put(entry.key(), entry);
        chars += size(entry);
        from = entry.key() + '\0';
      }
      requireReadable(prefix, chars);
      if (!page.more()) {
        return new Snapshot(revision, entries);
      }
    }
  }

  static long size(@Nullable KeyValue entry) {
    return entry == null ? 0 : (long) entry.key().length() + entry.value().length();
  }

  private static void requireReadable(String prefix, long chars) {
    if (chars > Store.MAX_READ_CHARS) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT,
          "%s holds more than the %d characters that one read takes"
              .formatted(prefix, Store.MAX_READ_CHARS));
    }
  }
}
