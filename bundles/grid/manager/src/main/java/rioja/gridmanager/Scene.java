package rioja.gridmanager;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rioja.cluster.store.KeyValue;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Snapshot;
import rioja.grid.core.Assignment;
import rioja.grid.core.Job;
import rioja.grid.core.Keys;
import rioja.grid.core.Part;
import rioja.grid.core.Presence;
import rioja.grid.jobs.JobId;
import rioja.platform.BoardName;

/** The grid as etcd shows it at one revision. */
final class Scene {
  /** The last number given to a job. */
  record Counter(long last) {}

  /** Marks an agency that is to get no work. */
  record Drained(BoardName board) {}

  private record Parsed(String text, Optional<? extends Record> record) {}

  private final RecordFormat format;
  private final Snapshot stored;
  private final Map<String, Parsed> before;
  private final Map<String, Parsed> parsed = new HashMap<>();
  private final NavigableMap<JobId, Job> jobs = new TreeMap<>();
  private final Map<JobId, List<Part>> parts = new HashMap<>();
  private final Map<BoardName, Presence> roster = new LinkedHashMap<>();
  private final Map<BoardName, Presence> present = new LinkedHashMap<>();

  /** Parses only what differs from the last scene. */
  Scene(Snapshot stored, RecordFormat format, @Nullable Scene last) {
    this.stored = stored;
    this.format = format;
    before = last == null ? Map.of() : last.parsed;
    all(Keys.JOBS, Job.class).forEach(job -> jobs.put(job.id(), job));
    all(Keys.PARTS, Part.class)
        .forEach(part -> parts.computeIfAbsent(part.job(), any -> new ArrayList<>()).add(part));
    all(Keys.ROSTER, Presence.class).forEach(each -> roster.put(each.board(), each));
    all(Keys.PRESENT, Presence.class).forEach(each -> present.put(each.board(), each));
  }

  Snapshot stored() {
    return stored;
  }

  /** In the order in which they are served. */
  Collection<Job> jobs() {
    return jobs.values();
  }

  Optional<Job> job(JobId id) {
    return Optional.ofNullable(jobs.get(id));
  }

  /** In the order of their units. */
  List<Part> parts(Job job) {
    return parts.getOrDefault(job.id(), List.of());
  }

  /** Whether the parts cover each of the job's units once. Only damage to etcd can spoil that. */
  boolean isWhole(Job job) {
    long next = job.workload().from();
    for (Part part : parts(job)) {
      next = part.progress().from() == next ? part.progress().end() : -1;
    }
    return next == job.workload().end();
  }

  /** Every agency that has ever registered. */
  Map<BoardName, Presence> roster() {
    return roster;
  }

  Map<BoardName, Presence> present() {
    return present;
  }

  /** One that is stopping has drained itself. */
  boolean isDrained(BoardName agency) {
    Presence now = present.get(agency);
    return stored.get(Keys.DRAINED + agency).isPresent()
        || (now != null && now.condition() == Presence.Condition.STOPPING);
  }

  Optional<Assignment> assignment(Part part) {
    return part.runsAt()
        .flatMap(
            agency ->
                one(Keys.assignment(agency, part.job(), part.progress().from()), Assignment.class));
  }

  <T extends Record> Optional<T> one(String key, Class<T> type) {
    return stored.get(key).flatMap(entry -> parse(entry, type));
  }

  <T extends Record> List<T> all(String prefix, Class<T> type) {
    return stored.under(prefix).stream().flatMap(entry -> parse(entry, type).stream()).toList();
  }

  private <T extends Record> Optional<T> parse(KeyValue entry, Class<T> type) {
    Parsed known =
        parsed.computeIfAbsent(
            entry.key(),
            key ->
                Optional.ofNullable(before.get(key))
                    .filter(old -> old.text().equals(entry.value()))
                    .orElseGet(() -> new Parsed(entry.value(), format.read(entry.value(), type))));
    return known.record().map(type::cast);
  }
}
