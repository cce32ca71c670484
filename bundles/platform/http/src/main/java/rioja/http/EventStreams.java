package rioja.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import rioja.cluster.records.Event;
import rioja.cluster.records.Journal;
import rioja.cluster.role.RoleState;
import rioja.fabric.Term;
import rioja.http.documents.Limits;
import rioja.platform.Subscription;

/**
 * Serves the journal as server-sent events. A stream never skips an event: it ends instead, when
 * its reader falls behind, the journal is replaced or the term changes, and the reader resumes.
 */
final class EventStreams {
  private static final int MOST_PENDING = 1024;
  private static final byte[] PULSE = ":\n\n".getBytes(UTF_8);

  private final Services services;
  private volatile boolean closed;

  EventStreams(Services services) {
    this.services = services;
  }

  Reply open(Call call) {
    int limit = call.number("limit", 0, Limits.EVENTS).orElse(0L).intValue();
    Optional<String> lastSeen = call.header("Last-Event-ID");
    Journal journal = services.journal();
    return response -> {
      Optional<Term> term = term();
      BlockingQueue<Event> pending = new LinkedBlockingQueue<>(MOST_PENDING);
      AtomicBoolean behind = new AtomicBoolean();
      // Listening comes before reading the history, so that nothing falls between the two.
      Subscription subscription =
          journal.follow(event -> behind.set(behind.get() || !pending.offer(event)));
      try (subscription) {
        List<Event> past =
            lastSeen.map(id -> after(id, journal)).orElseGet(() -> journal.events(limit));
        response.setContentType("text/event-stream");
        send(
            response.getOutputStream(),
            past,
            pending,
            () ->
                !closed
                    && !behind.get()
                    && journal.equals(services.journal)
                    && term.equals(term()));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    };
  }

  /** Ends every stream within a pulse. */
  void close() {
    closed = true;
  }

  private Optional<Term> term() {
    return services.roleState().map(RoleState::term);
  }

  /** The events after one, or all that are kept if it is unknown here. */
  private static List<Event> after(String id, Journal journal) {
    List<Event> history = journal.events(Limits.EVENTS);
    return history.subList(
        history.stream().map(Event::id).toList().indexOf(id) + 1, history.size());
  }

  private static void send(
      OutputStream out, List<Event> past, BlockingQueue<Event> pending, BooleanSupplier live)
      throws IOException, InterruptedException {
    Set<String> replayed = new HashSet<>();
    for (Event event : past) {
      replayed.add(event.id());
      out.write(frame(event));
    }
    out.write(PULSE);
    while (live.getAsBoolean()) {
      out.flush();
      Event event = pending.poll(Limits.STREAM_PULSE.toMillis(), TimeUnit.MILLISECONDS);
      out.write(event == null || replayed.remove(event.id()) ? PULSE : frame(event));
    }
  }

  private static byte[] frame(Event event) throws IOException {
    return ("id: " + event.id() + "\ndata: " + Reply.JSON.writeValueAsString(event) + "\n\n")
        .getBytes(UTF_8);
  }
}
