package rioja.launcher.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Changes what this board runs. It lives outside the container, so no refresh disturbs it, and it
 * rolls a change back even if every bundle is broken. It checks digests, but no signatures.
 */
public interface Installer {
  /**
   * The terms of a trial.
   *
   * @param limitMillis for the bundles to start and become healthy
   * @param steadyMillis for how long they must then stay so
   */
  record Probation(long limitMillis, long steadyMillis) {}

  /**
   * The latest change.
   *
   * @param ticket the name that its caller gave it
   * @param cause why it was rolled back, or else empty
   */
  record Attempt(String ticket, State state, String cause) {
    /** How it stands. */
    public enum State {
      TRIAL,
      COMMITTED,
      ROLLED_BACK
    }
  }

  /** What would happen to one bundle. */
  record Change(String bundle, Action action, String why) {
    /** Only {@code RESTART} keeps the code that is there. */
    public enum Action {
      ADD,
      REPLACE,
      REMOVE,
      RESTART
    }
  }

  /**
   * What an installation would do.
   *
   * @param newJvm the changed files that cannot be replaced live
   */
  record Plan(List<Change> changes, List<String> newJvm) {}

  /** One bundle in the container. */
  record Running(String name, String version, boolean active, String sha256) {}

  /** The committed release, or the one on trial if this JVM started with it. */
  ReleaseManifest release();

  /** Those that were asked for, and all that they require. */
  List<String> features();

  List<Running> bundles();

  Optional<Attempt> lastAttempt();

  /** What was found damaged at boot, until the next release is committed. */
  List<String> repairs();

  /** The release that the board was started from. It never changes. */
  Path factory();

  /** The directories of the slots. */
  List<Path> slots();

  /** A directory on the slots' file system, which is the caller's to manage. */
  Path depot();

  /** Throws {@link IllegalArgumentException} if this board's settings or features do not fit. */
  Plan plan(Path release);

  /** As {@link #plan}, for {@link #setFeature}. */
  Plan planFeature(String name, boolean wanted);

  /**
   * Starts to write a release to the idle slot and to try it. Never waits.
   *
   * @return false if another change is under way
   */
  boolean install(Path release, String ticket, Probation probation);

  /** As {@link #install}, for a feature of the running release. */
  boolean setFeature(String name, boolean wanted, String ticket, Probation probation);
}
