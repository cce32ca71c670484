package rioja.agency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import rioja.cluster.store.Blob;
import rioja.cluster.store.RecordFormat;
import rioja.cluster.store.Store;
import rioja.grid.agent.Agent;
import rioja.grid.agent.Arguments;
import rioja.grid.agent.Checkpoint;
import rioja.grid.agent.Host;
import rioja.grid.agent.Worker;
import rioja.grid.agent.Workload;
import rioja.grid.core.Cargo;
import rioja.grid.core.Errands;
import rioja.grid.core.Saved;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.AgentName;
import rioja.grid.jobs.JobRequest;
import rioja.platform.BoardName;

class CounselTest {
  private static final AgentInfo AGENT = new AgentInfo(new AgentName("a"), "1", "0".repeat(64), 1);

  private final List<String> story = new ArrayList<>();

  /** Leaves out whatever it cannot read. */
  private final class Lenient implements Agent, Library.Loan {
    @Override
    public String merge(Arguments arguments, List<Checkpoint> parts) {
      for (int index = 0; index < parts.size(); index++) {
        try {
          story.add("merge " + parts.get(index).version());
        } catch (RuntimeException unreadable) {
          story.add("skip");
        }
      }
      return "{}";
    }

    @Override
    public Workload split(Arguments arguments) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Worker start(Arguments arguments, Host host, Optional<Checkpoint> resumed) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Agent agent() {
      return this;
    }

    @Override
    public void close() {}
  }

  @Test
  void checkpointsAreLoadedOneAtATime() {
    merge("a", "b");

    assertThat(story).containsExactly("load a", "merge 1", "load b", "merge 1");
  }

  @Test
  void aResultThatLacksAPartIsRefused() {
    assertThatThrownBy(() -> merge("a", "gone")).hasMessageContaining("has just been replaced");
    assertThat(story).endsWith("skip");
  }

  private void merge(String... blobs) {
    Store store =
        (Store)
            Proxy.newProxyInstance(
                Store.class.getClassLoader(),
                new Class<?>[] {Store.class},
                (self, method, arguments) -> load((Blob) arguments[0]));
    Premises premises =
        new Premises(
            new BoardName("w0"),
            new Host("w0", Optional.empty()),
            store,
            new RecordFormat(),
            agent -> new Lenient(),
            () -> 0,
            2000);
    List<Saved> parts =
        Stream.of(blobs).map(name -> new Saved(1, new Cargo(null, new Blob(name, 0, "")))).toList();
    new Counsel(premises)
        .merge(new Errands.Merge(AGENT, JobRequest.of(AGENT.name(), Map.of()), parts));
  }

  private Optional<byte[]> load(Blob blob) {
    story.add("load " + blob.prefix());
    return blob.prefix().equals("gone") ? Optional.empty() : Optional.of(new byte[0]);
  }
}
