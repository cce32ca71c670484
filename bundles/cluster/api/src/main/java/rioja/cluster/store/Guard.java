package rioja.cluster.store;

/** A condition on one key, which the store checks in the same step as it writes. */
public sealed interface Guard {
  String key();

  static Guard absent(String key) {
    return new Modified(key, 0);
  }

  /** The key exists. */
  record Present(String key) implements Guard {}

  /** The key has this value. */
  record Holds(String key, String value) implements Guard {}

  /** The key was last written at this revision. */
  record Modified(String key, long revision) implements Guard {}

  /** The key was created at this revision, and has not been deleted since. */
  record Created(String key, long revision) implements Guard {}
}
