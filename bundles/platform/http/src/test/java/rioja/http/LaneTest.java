package rioja.http;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class LaneTest {
  @Test
  @Timeout(60)
  void aRequestThatFindsTheQueueFullIsRefusedWithoutWaiting() throws InterruptedException {
    Lane lane = new Lane("reads", 1, Duration.ofDays(1));
    lane.enter();
    Runnable pass =
        () -> {
          lane.enter();
          lane.leave();
        };
    List<Thread> queue = Stream.generate(() -> new Thread(pass)).limit(Lane.MOST_WAITING).toList();
    queue.forEach(Thread::start);
    await()
        .until(
            () -> queue.stream().allMatch(each -> each.getState() == Thread.State.TIMED_WAITING));

    assertThatThrownBy(lane::enter).hasMessageContaining("try later");

    lane.leave();
    for (Thread each : queue) {
      each.join();
    }
  }
}
