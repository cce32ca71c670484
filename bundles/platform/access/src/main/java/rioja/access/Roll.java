package rioja.access;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import rioja.cluster.access.Account;
import rioja.cluster.access.Caller;
import rioja.cluster.access.NewToken;
import rioja.cluster.access.UserName;
import rioja.cluster.access.UserRole;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/**
 * All users, as one record.
 *
 * @param lineage a random name that a region's first roll gets and its successors keep
 * @param version the time of the last change, but always above that of the one before
 */
record Roll(String lineage, long version, List<Account> accounts) {
  static final Roll EMPTY = new Roll("", 0, List.of());

  private static final int MOST_USERS = 256;
  private static final int MOST_TOKENS = 1024;
  private static final Pattern LABEL = Pattern.compile("\\P{Cc}{0,64}");

  Roll {
    Objects.requireNonNull(lineage);
    accounts = accounts.stream().sorted(Comparator.comparing(each -> each.name().text())).toList();
  }

  /** Whether a stored roll has gone back behind this one, as after the restore of a snapshot. */
  boolean isLaterThan(Roll stored) {
    return version > stored.version && (stored.version == 0 || lineage.equals(stored.lineage));
  }

  Optional<Caller> identify(String token) {
    String hash = NewToken.hash(token);
    return accounts.stream()
        .flatMap(
            account ->
                account.tokens().stream()
                    .filter(each -> each.sha256().equals(hash))
                    .map(each -> new Caller(account.name(), account.role(), each.id())))
        .findFirst();
  }

  Account account(UserName name) {
    return find(name)
        .orElseThrow(() -> new RefusedException(Reason.NOT_FOUND, "there is no user " + name));
  }

  Account holder(String tokenId) {
    return accounts.stream()
        .filter(account -> account.tokens().stream().anyMatch(each -> each.id().equals(tokenId)))
        .findFirst()
        .orElseThrow(
            () ->
                new RefusedException(
                    Reason.NOT_FOUND, "no token has that ID; see 'rioja token list'"));
  }

  Roll add(Account account) {
    if (account.name().equals(UserName.ROOT) || find(account.name()).isPresent()) {
      throw new RefusedException(Reason.CONFLICT, "the name " + account.name() + " is taken");
    }
    return put(account);
  }

  Roll setRole(UserName name, UserRole role) {
    return put(new Account(name, role, account(name).tokens()));
  }

  Roll remove(UserName name) {
    return next(others(account(name).name()).toList());
  }

  Roll addToken(UserName name, Account.Token token) {
    if (!LABEL.matcher(token.label()).matches()) {
      throw new RefusedException(Reason.BAD_INPUT, "a label is at most 64 printable characters");
    }
    Account account = account(name);
    return put(
        new Account(
            name,
            account.role(),
            Stream.concat(account.tokens().stream(), Stream.of(token)).toList()));
  }

  Roll revoke(String tokenId) {
    Account account = holder(tokenId);
    return put(
        new Account(
            account.name(),
            account.role(),
            account.tokens().stream().filter(each -> !each.id().equals(tokenId)).toList()));
  }

  /** Over any roll that was ever written, a backup would bring back what was revoked. */
  Roll restore(List<Account> saved) {
    return version == 0 && !saved.isEmpty() ? next(saved) : this;
  }

  private Optional<Account> find(UserName name) {
    return accounts.stream().filter(each -> each.name().equals(name)).findFirst();
  }

  private Stream<Account> others(UserName name) {
    return accounts.stream().filter(each -> !each.name().equals(name));
  }

  private Roll put(Account account) {
    return next(Stream.concat(others(account.name()), Stream.of(account)).toList());
  }

  private Roll next(List<Account> changed) {
    if (changed.size() > MOST_USERS
        || changed.stream().mapToInt(each -> each.tokens().size()).sum() > MOST_TOKENS) {
      throw new RefusedException(
          Reason.CONFLICT,
          "a region has at most %d users and %d tokens".formatted(MOST_USERS, MOST_TOKENS));
    }
    return new Roll(
        version == 0 ? UUID.randomUUID().toString() : lineage,
        Math.max(version + 1, System.currentTimeMillis()),
        changed);
  }
}
