package rioja.http;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.Event;
import rioja.fabric.ChassisName;
import rioja.http.documents.Limits;
import rioja.platform.BoardName;

/**
 * Fetches one chassis's new events for a stream. Two boards may have learnt of events in different
 * orders, so no position in one history is safe in the other: a new board's is fetched whole.
 */
final class EventFeed {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private record Batch(Contact from, List<Event> events) {}

  private final Relay relay;
  private final ChassisName chassis;
  private final int most;
  private int limit;
  private @Nullable String lastId;
  private @Nullable BoardName source;
  private @Nullable Contact primary;
  private @Nullable CompletableFuture<Batch> pending;

  /**
   * Makes a feed.
   *
   * @param most how much of a history is fetched, when it must be fetched again
   * @param backlog how many past events come first, if there is no {@code lastId} to go on from
   */
  EventFeed(Relay relay, ChassisName chassis, int most, int backlog, @Nullable String lastId) {
    this.relay = relay;
    this.chassis = chassis;
    this.most = most;
    this.limit = lastId == null ? backlog : most;
    this.lastId = lastId;
  }

  /** What has arrived since the last call. Never waits. */
  List<Event> poll() {
    if (pending == null) {
      pending =
          (primary == null ? relay.find(chassis) : CompletableFuture.completedFuture(primary))
              .thenCompose(this::fetch);
    }
    CompletableFuture<Batch> fetched = pending;
    if (!fetched.isDone()) {
      return List.of();
    }
    pending = null;
    if (fetched.isCompletedExceptionally()) {
      primary = null;
      return List.of();
    }
    return take(fetched.join());
  }

  private CompletableFuture<Batch> fetch(Contact contact) {
    boolean sameHistory = source == null || source.equals(contact.board());
    Question question =
        Question.get(chassis, "/events")
            // Even with no backlog, the latest event is needed to go on from.
            .with("limit", sameHistory ? Math.max(1, limit) : most)
            .with("after", sameHistory ? lastId : null)
            .ofPrimary(contact.leading());
    return relay
        .send(contact.board(), question, PATIENCE)
        .thenApply(answer -> new Batch(contact, List.of(answer.as(Event[].class))));
  }

  private List<Event> take(Batch batch) {
    List<Event> events = batch.events();
    source = batch.from().board();
    primary = batch.from().leading() ? batch.from() : null;
    if (!events.isEmpty()) {
      lastId = events.get(events.size() - 1).id();
    }
    List<Event> wanted = limit == 0 ? List.of() : events;
    limit = Limits.EVENTS;
    return wanted;
  }
}
