package rioja.updater;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import rioja.platform.BoardName;

/**
 * Which hardware bears a board's name, by the serial numbers of its certificates.
 *
 * @param certificates all that the present board has used; none while a spare is awaited
 * @param revoked those of its predecessors
 */
record Enrolment(BoardName board, List<String> certificates, List<String> revoked) {
  static final String PREFIX = "/rioja/enrolments/";

  Enrolment {
    requireNonNull(board);
    revoked = revoked.stream().distinct().sorted().toList();
    List<String> barred = revoked;
    certificates =
        certificates.stream().filter(each -> !barred.contains(each)).distinct().sorted().toList();
  }

  static Enrolment none(BoardName board) {
    return new Enrolment(board, List.of(), List.of());
  }

  String key() {
    return PREFIX + board;
  }

  boolean vacant() {
    return certificates.isEmpty();
  }

  boolean includesAny(Collection<String> serials) {
    return !Collections.disjoint(certificates, serials);
  }

  Enrolment with(Collection<String> serials) {
    return new Enrolment(board, join(certificates, serials), revoked);
  }

  Enrolment vacated() {
    return new Enrolment(board, List.of(), join(revoked, certificates));
  }

  /**
   * This stored one, brought up to a board's copy. A revocation is never lost. The copy's holder
   * counts only if etcd is behind it, so a spare that ran elsewhere cannot vouch for itself.
   */
  Enrolment merged(Enrolment copy) {
    boolean behind =
        copy.revoked.containsAll(revoked) && (vacant() || copy.revoked.size() > revoked.size());
    List<String> holder = behind ? copy.certificates : certificates;
    return new Enrolment(
        board,
        includesAny(copy.certificates) ? join(certificates, copy.certificates) : holder,
        join(revoked, copy.revoked));
  }

  private static List<String> join(Collection<String> some, Collection<String> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
