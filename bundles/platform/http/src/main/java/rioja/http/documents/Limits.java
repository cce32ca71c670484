package rioja.http.documents;

import java.time.Duration;

/** The bounds that the API sets on a request. */
public final class Limits {
  /** The longest that one request may wait for a chassis to settle. */
  public static final Duration WAIT = Duration.ofMinutes(5);

  /** The longest that one request may wait for a lock or a job. */
  public static final Duration POLL = Duration.ofSeconds(10);

  /** The largest card or cost graph. */
  public static final int FEDERATION_BYTES = 1024 * 1024;

  /** The longest wait for a change to a network, which may need the mutex after a failover. */
  public static final Duration NETWORK_CHANGE = Duration.ofSeconds(90);

  /** The largest request for a network. */
  public static final int NETWORK_BYTES = 64 * 1024;

  /** The largest request for a job. */
  public static final int JOB_BYTES = 32 * 1024;

  /** The most events in one answer, which is more than a board keeps. */
  public static final int EVENTS = 10_000;

  /** The largest backup that can be restored. */
  public static final int BACKUP_BYTES = 8 * 1024 * 1024;

  /** The longest body that a board passes on. A longer one must be sent to a primary. */
  public static final int RELAYED_CHARS = 1024 * 1024;

  /** The longest silence on a live event stream. */
  public static final Duration STREAM_PULSE = Duration.ofSeconds(1);

  /** The largest body of an operation that reads none. */
  public static final int USUAL_BYTES = 4 * 1024;

  /** From one token or, without one, from one address. */
  public static final int REQUESTS_A_SECOND = 1000;

  /** How many of those may come in a burst. */
  public static final int REQUESTS_AT_ONCE = 2000;

  /** The longest wait for a request's head, for more of its body, or for room to answer it. */
  public static final Duration SILENCE = Duration.ofSeconds(10);

  /** The rate behind which a body may fall by {@link #SILENCE}. */
  public static final int LEAST_BYTES_A_SECOND = 16 * 1024;

  /** The most connections that have no request under way. */
  public static final int IDLE_CONNECTIONS = 512;

  private Limits() {}

  /** The most past events of each of several chassis. */
  public static int eventsEach(int chassis) {
    return EVENTS / Math.max(1, chassis);
  }
}
