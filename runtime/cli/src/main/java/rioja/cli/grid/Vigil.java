package rioja.cli.grid;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import rioja.cli.Session;
import rioja.client.GridClient;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobView;
import rioja.http.documents.Limits;
import rioja.http.documents.Problem.Kind;
import rioja.platform.Json;

/** Waits for a job, with a progress bar on a terminal, and tells how it ended. */
record Vigil(Session session, GridClient grid) {
  static final String TIMEOUT = "How long to wait; the job runs on. Default: for ever.";

  private static final Duration REDRAW = Duration.ofMillis(500);
  private static final String CLEAR_LINE = "\r\033[K";

  /** Fails unless the job is done. */
  void keep(JobId id, @Nullable Duration timeout) {
    JobView job =
        session.onTerminal()
            ? watch(id, timeout)
            : grid.follow(id, timeout, Limits.POLL, any -> {});
    if (job.state() != JobView.State.DONE) {
      if (session.json()) {
        session.printJson(job);
      }
      throw (job.state().ended() ? Kind.CONFLICT : Kind.TIMEOUT).because(JobText.complaint(job));
    }
    RawValue result = JobText.result(grid.result(id, false));
    session.printJson(
        session.json()
            ? Json.newMapper().<ObjectNode>valueToTree(job).putRawValue("result", result)
            : result);
  }

  private JobView watch(JobId id, @Nullable Duration timeout) {
    try {
      return grid.follow(id, timeout, REDRAW, job -> draw(JobText.bar(job)));
    } finally {
      draw("");
    }
  }

  private void draw(String line) {
    session.err().print(CLEAR_LINE + line);
    session.err().flush();
  }
}
