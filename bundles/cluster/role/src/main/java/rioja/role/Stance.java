package rioja.role;

/** What a board says of its own part. The order is part of the heartbeat's format. */
public enum Stance {
  /** Has neither led nor followed since it started, so a standby is warmer. */
  STARTING,
  STANDBY,
  /** Lets the peer take the next term with no lockout. Only a lockout takes that back. */
  YIELDING,
  PRIMARY
}
