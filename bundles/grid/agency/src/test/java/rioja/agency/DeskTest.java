package rioja.agency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import rioja.grid.core.Errands;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.AgentName;

class DeskTest {
  private static final AgentInfo HANGING = agent("hanging");
  private static final AgentInfo SOUND = agent("sound");

  private record Note(String text) {}

  private final AtomicLong now = new AtomicLong();
  private final CompletableFuture<Note> release = new CompletableFuture<>();
  private final Desk<Note, Note> desk =
      new Desk<>(note -> note.text().startsWith("hang") ? release.join() : note, 2, now::get);

  @AfterEach
  void endThreads() {
    release.complete(new Note("late"));
  }

  @Test
  void anErrandThatHangsTakesOnePlaceAndIsRefusedOnceItsTimeIsUp() {
    List<CompletableFuture<Note>> tries =
        Stream.generate(() -> desk.take(HANGING, new Note("hang"))).limit(10).toList();
    desk.expire();
    assertThat(tries).noneMatch(CompletableFuture::isDone);

    now.set(Errands.DEADLINE.toMillis() + 1);
    desk.expire();

    assertThat(tries).allMatch(CompletableFuture::isCompletedExceptionally);
    assertThatThrownBy(desk.take(HANGING, new Note("hang"))::join)
        .hasMessageContaining("hanging gave no answer within 10 seconds");
    assertThat(desk.take(HANGING, new Note("fine")).join()).isEqualTo(new Note("fine"));
  }

  @Test
  void anAgentThatHasUsedUpItsPlacesHoldsUpNoOther() {
    assertThat(desk.take(HANGING, new Note("hang 1"))).isNotDone();
    assertThat(desk.take(HANGING, new Note("hang 2"))).isNotDone();

    assertThatThrownBy(() -> desk.take(HANGING, new Note("third"))).hasMessageContaining("busy");
    assertThat(desk.take(SOUND, new Note("fine")).join()).isEqualTo(new Note("fine"));
  }

  private static AgentInfo agent(String name) {
    return new AgentInfo(new AgentName(name), "1", "0".repeat(64), 1);
  }
}
