package rioja.records;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Alarm;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.role.RoleState;
import rioja.cluster.store.Guard;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.LeaseId;
import rioja.cluster.store.Snapshot;
import rioja.cluster.store.Write;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.platform.BoardName;

/** Decides the term record and the keys that show who has which role. */
final class Roster {
  /** The fence: every write of a primary is guarded by this record's value. */
  record Holder(Term term, BoardName board) {
    Holder {
      Objects.requireNonNull(term);
      Objects.requireNonNull(board);
    }
  }

  /** A live board. It is written with the board's /BOX key, whose value has no room for a name. */
  record Presence(ChassisName chassis, BoardName board, long rank, boolean primary) {
    Presence {
      Objects.requireNonNull(chassis);
      Objects.requireNonNull(board);
    }
  }

  /** The ranks below this are for standbys. */
  private static final long LOWEST_PRIMARY_RANK = 2;

  private static final Pattern TERM_KEY = Pattern.compile(Keys.ROLES + "([^/]+)/term");

  private Roster() {}

  static Term recordedTerm(Snapshot roles, Keys keys) {
    return holder(roles, keys.term()).map(Holder::term).orElse(Term.NONE);
  }

  /** The record of a leading board's term. */
  static Write.Put claim(Keys keys, RoleState role) {
    return new Write.Put(keys.term(), Format.write(new Holder(role.term(), role.board())));
  }

  /** The guard for a leading board's writes, if the term record is its own. */
  static Optional<Guard> fence(Snapshot roles, Keys keys, RoleState role) {
    return holder(roles, keys.term())
        .filter(new Holder(role.term(), role.board())::equals)
        .flatMap(own -> roles.get(keys.term()))
        .map(entry -> new Guard.Holds(entry.key(), entry.value()));
  }

  /** The alarm for a term record that keeps a primary from writing, yet does not end its term. */
  static Optional<Alarm> termTrouble(Snapshot roles, Keys keys, @Nullable RoleState role) {
    Optional<Holder> holder = holder(roles, keys.term());
    if (holder.isEmpty()) {
      String advice =
          " is damaged or in a newer format, so this board records nothing as primary; upgrade it,"
              + " or delete the key so that the primary writes it again";
      return roles.get(keys.term()).map(entry -> termUnusable(keys, advice));
    }
    String advice =
        " gives this board's term to %s, so the primary records nothing; delete the key so that it"
            + " writes it again";
    return holder
        .filter(held -> role != null && role.leading() && held.term().equals(role.term()))
        .filter(held -> !held.board().equals(keys.board()))
        .map(held -> termUnusable(keys, advice.formatted(held.board())));
  }

  private static Alarm termUnusable(Keys keys, String advice) {
    return new Alarm("term-unusable", keys.term(), keys.term() + advice);
  }

  /** Whether a claim would raise the term. A record that cannot be read may hold any term. */
  static boolean raises(Snapshot roles, Keys keys, Term term) {
    return roles.get(keys.term()).isEmpty()
        || holder(roles, keys.term()).filter(held -> term.isAfter(held.term())).isPresent();
  }

  /**
   * Chooses this board's rank. A primary's follows its term, so it outranks every predecessor's at
   * once; a standby takes a free one below all of those.
   */
  static Optional<Presence> place(Snapshot roles, Snapshot box, Keys keys, Standing standing) {
    if (standing.primary() && standing.role() != null) {
      long rank = standing.role().term().number() + LOWEST_PRIMARY_RANK - 1;
      return Optional.of(new Presence(keys.chassis(), keys.board(), rank, true));
    }
    LongStream kept = ownRank(roles, keys).stream().mapToLong(Long::longValue);
    LongStream free = LongStream.of(1, 0).filter(rank -> box.get(keys.box() + rank).isEmpty());
    return LongStream.concat(kept, free)
        .filter(rank -> rank < LOWEST_PRIMARY_RANK)
        .mapToObj(rank -> new Presence(keys.chassis(), keys.board(), rank, false))
        .findFirst();
  }

  /** Moves this board's two leased keys to a place, in one step. Empty if they are there. */
  static List<Write> move(
      Snapshot roles, Snapshot box, Keys keys, Presence place, String address, LeaseId lease) {
    return Difference.between(
        ownEntries(roles, box, keys),
        List.of(
            new Write.Put(keys.presence(), Format.write(place), lease),
            new Write.Put(keys.box() + place.rank(), address, lease)));
  }

  /** This board's two leased keys, as far as they exist. */
  static List<KeyValue> ownEntries(Snapshot roles, Snapshot box, Keys keys) {
    return Stream.of(
            roles.get(keys.presence()),
            ownRank(roles, keys).flatMap(rank -> box.get(keys.box() + rank)))
        .flatMap(Optional::stream)
        .toList();
  }

  /**
   * Lets a board change the site while no board of the region leads, for it may be the site that
   * keeps them from it. The change is then guarded against a primary arising in its own chassis.
   */
  static Standing standIn(Snapshot roles, Keys keys, Standing standing) {
    RoleState role = standing.role();
    boolean led =
        (role != null && role.primary() != null)
            || region(roles).stream().anyMatch(chassis -> chassis.primary() != null);
    return led ? standing : new Standing(role, roles.unchanged(keys.term()));
  }

  static List<ChassisStatus> region(Snapshot roles) {
    Map<ChassisName, List<Presence>> boards =
        new TreeMap<>(Comparator.comparing(ChassisName::text));
    List<KeyValue> presences =
        roles.entries().values().stream().filter(e -> e.key().contains("/boards/")).toList();
    for (Presence board : Format.readAll(presences, Presence.class)) {
      boards.computeIfAbsent(board.chassis(), any -> new ArrayList<>()).add(board);
    }
    for (String key : roles.entries().keySet()) {
      Matcher term = TERM_KEY.matcher(key);
      if (term.matches()) {
        boards.putIfAbsent(new ChassisName(term.group(1)), List.of());
      }
    }
    return boards.entrySet().stream().map(e -> status(roles, e.getKey(), e.getValue())).toList();
  }

  private static ChassisStatus status(Snapshot roles, ChassisName name, List<Presence> live) {
    Optional<Holder> holder = holder(roles, Keys.term(name));
    Optional<BoardName> primary =
        holder
            .map(Holder::board)
            .filter(board -> live.stream().anyMatch(p -> p.primary() && p.board().equals(board)));
    Optional<BoardName> standby =
        live.stream().filter(p -> !p.primary()).map(Presence::board).findFirst();
    return new ChassisStatus(
        name,
        primary.orElse(null),
        standby.orElse(null),
        holder.map(Holder::term).orElse(Term.NONE));
  }

  private static Optional<Holder> holder(Snapshot roles, String key) {
    return roles.get(key).flatMap(entry -> Format.read(entry.value(), Holder.class));
  }

  private static Optional<Long> ownRank(Snapshot roles, Keys keys) {
    return roles
        .get(keys.presence())
        .flatMap(entry -> Format.read(entry.value(), Presence.class))
        .map(Presence::rank);
  }
}
