package rioja.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import rioja.cluster.records.Event;
import rioja.http.documents.Limits;
import rioja.http.documents.Problem.Kind;
import rioja.http.documents.ProblemException;
import rioja.platform.RefusedException.Reason;

/**
 * Follows events across failovers. Two boards may have learnt of events in different orders, so no
 * position in one history is safe in the other: each new stream replays the whole history, and IDs
 * tell what was delivered already.
 */
final class EventFollower {
  private static final String DATA = "data: ";
  private static final Duration RECONNECT_PAUSE = Duration.ofMillis(250);

  private final Supplier<BoardClient> gateway;
  private final Request stream;
  private final Predicate<Event> wantsMore;
  private final Set<String> seen = new LinkedHashSet<>();
  private boolean wanted = true;

  EventFollower(Supplier<BoardClient> gateway, Request stream, Predicate<Event> wantsMore) {
    this.gateway = gateway;
    this.stream = stream.with("limit", Limits.EVENTS).within(Limits.STREAM_PULSE.multipliedBy(4));
    this.wantsMore = wantsMore;
  }

  void follow(List<Event> history, int backlog) {
    int skipped = Math.max(0, history.size() - backlog);
    history.subList(0, skipped).forEach(event -> seen.add(event.id()));
    history.forEach(this::deliver);
    while (wanted) {
      try {
        gateway.get().stream(stream, this::take);
      } catch (ProblemException e) {
        if (e.reason() != Reason.UNAVAILABLE || e.problem().kind() == Kind.BUSY) {
          throw e;
        }
      }
      if (wanted) {
        Deadline.in(RECONNECT_PAUSE).sleep();
      }
    }
  }

  private boolean take(String line) {
    if (Thread.currentThread().isInterrupted()) {
      throw Deadline.interrupted();
    }
    if (line.startsWith(DATA)) {
      try {
        deliver(Wire.JSON.readValue(line.substring(DATA.length()), Event.class));
      } catch (JsonProcessingException e) {
        throw Kind.UNAVAILABLE.because("the stream broke off within an event");
      }
    }
    return wanted;
  }

  private void deliver(Event event) {
    if (wanted && seen.add(event.id())) {
      wanted = wantsMore.test(event);
      if (seen.size() > 2 * Limits.EVENTS) {
        seen.remove(seen.iterator().next());
      }
    }
  }
}
