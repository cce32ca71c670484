package rioja.client;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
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
}
