package rioja.grid.agent;

/** What a part has found so far, and all that it needs to go on. */
public final class Checkpoint {
  /** The largest checkpoint, result or agent. */
  public static final int MOST_BYTES = 5 * 1024 * 1024;

  private final int version;
  private final byte[] content;

  /** The version is the agent's own, and tells the formats of its content apart. */
  public Checkpoint(int version, byte[] content) {
    if (content.length > MOST_BYTES) {
      throw new IllegalArgumentException(
          "a checkpoint has at most %d MiB".formatted(MOST_BYTES >> 20));
    }
    this.version = version;
    this.content = content.clone();
  }

  public int version() {
    return version;
  }

  public byte[] content() {
    return content.clone();
  }
}
