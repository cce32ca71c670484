package rioja.client;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import rioja.http.documents.ProblemException;
import rioja.platform.Json;

/** What all of the client's calls share. */
final class Wire {
  static final ObjectMapper JSON = Json.newMapper();

  /** Daemon threads, so that a call to a frozen board never keeps a program alive. */
  static final ExecutorService CALLS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "rioja-client");
            thread.setDaemon(true);
            return thread;
          });

  private Wire() {}

  /** Waits for a call on one of these threads, and passes its refusal on. */
  static <T> T result(Future<T> call) {
    try {
      return call.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof ProblemException refusal
          ? refusal
          : new CompletionException(e.getCause());
    } catch (InterruptedException e) {
      throw Deadline.interrupted();
    }
  }
}
