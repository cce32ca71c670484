package rioja.cluster.access;

/** What a user may do. Each role includes those before it. */
public enum UserRole {
  /** Reads. */
  VIEWER,
  /** Changes the fabric and the site. */
  OPERATOR,
  /** Manages users, backups and the code that boards run. */
  ADMIN;

  public boolean includes(UserRole other) {
    return compareTo(other) >= 0;
  }
}
