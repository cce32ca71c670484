package rioja.http;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import rioja.cluster.peer.Method;
import rioja.cluster.peer.Nothing;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.role.RoleState;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.platform.BoardName;

/**
 * A controller that answers, with the roles in its chassis as it believes them.
 *
 * @param role null while it takes no part in an election
 */
record Contact(BoardName board, @Nullable RoleState role) {
  static final Method<Nothing, Contact> PROBE =
      new Method<>("api.contact/1", Nothing.class, Contact.class);

  /** The better one to ask is greater: the later term, and within a term its primary. */
  static final Comparator<Contact> BY_AUTHORITY =
      Comparator.comparing(Contact::term).thenComparing(Contact::leading);

  boolean leading() {
    return role != null && role.leading();
  }

  Term term() {
    return role == null ? Term.NONE : role.term();
  }

  ChassisStatus roles(ChassisName chassis) {
    return role == null
        ? new ChassisStatus(chassis, null, null, Term.NONE)
        : new ChassisStatus(chassis, role.primary(), role.standby(), role.term());
  }
}
