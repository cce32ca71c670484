package rioja.mutex.quorum;

import static java.util.Objects.requireNonNull;

import rioja.coordination.lock.LockName;

/**
 * What a requester and an arbiter tell each other about a lock.
 *
 * @param time the request's by the logical clock, or with a grant the latest that the arbiter saw
 * @param entries with a grant or a release, the most entries that the sender knows of
 */
record Note(Kind kind, LockName lock, long time, long entries) {
  enum Kind {
    REQUEST,
    /** The arbiter's one vote. */
    GRANT,
    /** The vote goes to an earlier request first. */
    FAILED,
    /** An earlier request has come: will the requester give the vote back? */
    INQUIRE,
    RELINQUISH,
    RELEASE
  }

  Note {
    requireNonNull(kind);
    requireNonNull(lock);
  }

  Note(Kind kind, LockName lock) {
    this(kind, lock, 0, 0);
  }
}
