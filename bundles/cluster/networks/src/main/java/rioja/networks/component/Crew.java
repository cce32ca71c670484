package rioja.networks.component;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;

/** A few threads for one kind of work, which exist only while there is some. */
final class Crew implements AutoCloseable {
  private static final int MOST_WAITING = 256;
  private static final long IDLE_SECONDS = 10;

  private final ThreadPoolExecutor threads;
  private final Queue<CompletableFuture<?>> unanswered = new ConcurrentLinkedQueue<>();

  Crew(String name, int size) {
    threads =
        new ThreadPoolExecutor(
            size,
            size,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MOST_WAITING),
            work -> new Thread(work, name));
    threads.allowCoreThreadTimeOut(true);
  }

  /** Work whose answer is cancelled before it begins is not done. */
  <T> CompletableFuture<T> run(Supplier<T> work) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    unanswered.removeIf(CompletableFuture::isDone);
    unanswered.add(answer);
    try {
      threads.execute(() -> serve(work, answer));
    } catch (RejectedExecutionException busy) {
      answer.completeExceptionally(
          new RefusedException(
              Reason.UNAVAILABLE,
              MOST_WAITING + " requests about networks are waiting already; try later"));
    }
    return answer;
  }

  @Override
  public void close() {
    threads.shutdownNow();
    try {
      threads.awaitTermination(IDLE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    unanswered.forEach(
        answer ->
            answer.completeExceptionally(
                new RefusedException(
                    Reason.UNAVAILABLE, "the builder of networks is being replaced")));
  }

  private <T> void serve(Supplier<T> work, CompletableFuture<T> answer) {
    try {
      if (!answer.isDone()) {
        answer.complete(work.get());
      }
    } catch (RuntimeException | Error failure) {
      answer.completeExceptionally(failure);
    }
  }
}
