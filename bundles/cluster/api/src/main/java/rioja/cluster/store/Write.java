package rioja.cluster.store;

import org.jspecify.annotations.Nullable;

/** One change in a transaction. No two may put the same key, or put one that another deletes. */
public sealed interface Write {
  String key();

  /** Sets a key, for as long as {@code lease} lasts if there is one. */
  record Put(String key, String value, @Nullable LeaseId lease) implements Write {
    public Put(String key, String value) {
      this(key, value, null);
    }
  }

  /** Removes a key, if it exists. */
  record Delete(String key) implements Write {}

  /** Removes every key that begins with {@code key}. */
  record DeleteAll(String key) implements Write {}
}
