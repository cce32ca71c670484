package rioja.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rioja.cluster.records.Revision;
import rioja.cluster.records.WantedRoute;
import rioja.cluster.store.Blob;
import rioja.fabric.PortRef;
import rioja.fabric.site.SiteReader;
import rioja.platform.RefusedException;

/**
 * Everything that an operator configured, as the one record whose write puts a change in force.
 *
 * @param lineage drawn at random for a region's first record, and kept by all that follow it
 * @param changedAt milliseconds since 1970, but always above its predecessor's. Of two records of
 *     one lineage the later is the one to keep, whatever etcd's revisions say after a restore
 * @param revisions oldest first; the last is in force
 */
record SiteRecord(
    String lineage,
    long changedAt,
    List<Kept> revisions,
    List<PortRef> disabledPorts,
    List<WantedRoute> routes) {
  static final int MOST_REVISIONS = 20;

  /** Leaves room for JSON's escapes in the 8 MiB that the API takes as a backup. */
  static final int MOST_TEXT_BYTES = SiteReader.MAX_BYTES * 3 / 2;

  static final int MOST_DISABLED_PORTS = 4096;

  /** Before any site was applied. It is never stored. */
  static final SiteRecord NONE = new SiteRecord("", 0, List.of(), List.of(), List.of());

  /** A revision, and where its text is. */
  record Kept(Revision revision, Blob text) {
    Kept {
      Objects.requireNonNull(revision);
      Objects.requireNonNull(text.prefix());
      Objects.requireNonNull(text.sha256());
    }
  }

  SiteRecord {
    Objects.requireNonNull(lineage);
    revisions = List.copyOf(revisions);
    disabledPorts = List.copyOf(new TreeSet<>(disabledPorts));
    if (disabledPorts.size() > MOST_DISABLED_PORTS) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT,
          "at most " + MOST_DISABLED_PORTS + " ports can be disabled");
    }
    routes = List.copyOf(new TreeSet<>(Objects.requireNonNullElse(routes, List.of())));
    if (routes.size() > WantedRoute.LIMIT) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT,
          "at most " + WantedRoute.LIMIT + " routes can be asked for; route all pairs instead");
    }
  }

  /** Describes a text that is not stored yet. */
  static Blob unstaged(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new Blob("", bytes.length, Blob.digest(bytes));
  }

  boolean isEmpty() {
    return revisions.isEmpty();
  }

  Kept current() {
    return revisions.get(revisions.size() - 1);
  }

  /** The number of the revision in force, or 0. */
  long number() {
    return isEmpty() ? 0 : current().revision().number();
  }

  /** Whether the store has fallen behind this copy. A copy from another region is never ahead. */
  boolean isAheadOf(SiteRecord stored) {
    return changedAt > stored.changedAt && (stored.isEmpty() || lineage.equals(stored.lineage));
  }

  boolean inForce(Blob text) {
    return !isEmpty() && current().text().sha256().equals(text.sha256());
  }

  /** Adds a revision, under the next number unless its own is higher, and drops the oldest. */
  SiteRecord with(Revision revision, Blob text) {
    Deque<Kept> kept = new ArrayDeque<>(revisions);
    long number = Math.max(number() + 1, revision.number());
    kept.add(new Kept(new Revision(number, revision.file(), revision.time()), text));
    while (kept.size() > MOST_REVISIONS
        || kept.stream().mapToLong(each -> each.text().bytes()).sum() > MOST_TEXT_BYTES) {
      kept.removeFirst();
    }
    return withRevisions(List.copyOf(kept));
  }

  /** Adds the saved revisions whose texts were not kept, and puts the last one in force. */
  SiteRecord restoring(List<Kept> saved) {
    Set<String> known = revisions.stream().map(k -> k.text().sha256()).collect(Collectors.toSet());
    SiteRecord next = this;
    for (Kept each : saved) {
      if (!known.contains(each.text().sha256())) {
        next = next.with(each.revision(), each.text());
      }
    }
    Kept last = saved.get(saved.size() - 1);
    return next.inForce(last.text()) ? next : next.with(last.revision(), last.text());
  }

  SiteRecord withRevisions(List<Kept> kept) {
    return new SiteRecord(lineage, changedAt, kept, disabledPorts, routes);
  }

  SiteRecord withDisabledPorts(List<PortRef> ports) {
    return new SiteRecord(lineage, changedAt, revisions, ports, routes);
  }

  SiteRecord withRoutes(List<WantedRoute> wanted) {
    return new SiteRecord(lineage, changedAt, revisions, disabledPorts, wanted);
  }

  SiteRecord withRoute(WantedRoute route, boolean wanted) {
    Stream<WantedRoute> others = routes.stream().filter(each -> !each.equals(route));
    return withRoutes((wanted ? Stream.concat(others, Stream.of(route)) : others).toList());
  }

  SiteRecord withPort(PortRef port, boolean enabled) {
    Stream<PortRef> others = disabledPorts.stream().filter(each -> !each.equals(port));
    return withDisabledPorts((enabled ? others : Stream.concat(others, Stream.of(port))).toList());
  }

  SiteRecord changed(long now) {
    String line = lineage.isEmpty() ? UUID.randomUUID().toString() : lineage;
    return new SiteRecord(line, Math.max(changedAt + 1, now), revisions, disabledPorts, routes);
  }
}
