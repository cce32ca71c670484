package rioja.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import rioja.cluster.access.Caller;
import rioja.cluster.records.Event;
import rioja.fabric.ChassisName;
import rioja.fabric.Term;
import rioja.http.documents.Limits;

/**
 * Serves the journals as server-sent events. A stream ends when the region's chassis change, or
 * this board's term, since there may then be a better board to ask. It also ends with its token.
 */
final class EventStreams {
  private static final Duration POLL = Limits.STREAM_PULSE.dividedBy(4);
  private static final byte[] PULSE = ":\n\n".getBytes(UTF_8);

  private final Services services;
  private final Relay relay;
  private volatile boolean closed;

  EventStreams(Services services, Relay relay) {
    this.services = services;
    this.relay = relay;
  }

  Reply open(Call call) {
    int limit = call.number("limit", 0, Limits.EVENTS).orElse(0L).intValue();
    String lastSeen = call.header("Last-Event-ID").orElse(null);
    List<ChassisName> chosen = services.chosen(call);
    int most = Limits.eventsEach(chosen.size());
    List<EventFeed> feeds =
        chosen.stream()
            .map(chassis -> new EventFeed(relay, chassis, most, Math.min(limit, most), lastSeen))
            .toList();
    return response -> {
      response.setContentType("text/event-stream");
      try {
        Term term = services.contact().term();
        Caller caller = call.caller();
        send(
            feeds,
            response.getOutputStream(),
            () ->
                !closed
                    && call.caller().equals(caller)
                    && term.equals(services.contact().term())
                    && chosen.equals(services.chosen(call)));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    };
  }

  /** Ends every stream within a pulse. */
  void close() {
    closed = true;
  }

  private void send(List<EventFeed> feeds, OutputStream out, BooleanSupplier live)
      throws IOException, InterruptedException {
    while (live.getAsBoolean()) {
      for (EventFeed feed : feeds) {
        for (Event event : feed.poll()) {
          out.write(frame(event));
        }
      }
      out.write(PULSE);
      out.flush();
      Thread.sleep(POLL.toMillis());
    }
  }

  private static byte[] frame(Event event) throws IOException {
    return ("id: " + event.id() + "\ndata: " + Reply.JSON.writeValueAsString(event) + "\n\n")
        .getBytes(UTF_8);
  }
}
