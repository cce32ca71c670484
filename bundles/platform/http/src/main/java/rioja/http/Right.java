package rioja.http;

import rioja.cluster.access.UserRole;

/** What an operation asks of its caller, and whether it goes into the audit log. */
enum Right {
  READ(UserRole.VIEWER, false),
  /** For a user's own jobs, which change nothing that is another's. */
  COMPUTE(UserRole.VIEWER, true),
  /** For locks, whose traffic would push everything else out of the audit log. */
  CLAIM(UserRole.OPERATOR, false),
  OPERATE(UserRole.OPERATOR, true),
  INSPECT(UserRole.ADMIN, false),
  ADMINISTER(UserRole.ADMIN, true);

  private final UserRole role;
  private final boolean audited;

  Right(UserRole role, boolean audited) {
    this.role = role;
    this.audited = audited;
  }

  UserRole role() {
    return role;
  }

  boolean audited() {
    return audited;
  }
}
