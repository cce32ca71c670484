package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.LockName;
import rioja.coordination.provider.Circle;
import rioja.coordination.provider.Mutex;
import rioja.coordination.provider.MutexProvider;
import rioja.coordination.provider.ProviderName;

class StormTest {
  @Test
  void aHundredSeedsKeepEveryGuarantee() {
    assertThat(violations(0, 100, storm -> {})).isEmpty();
  }

  @Test
  @Tag("long")
  void tenThousandMoreSeedsKeepEveryGuarantee() {
    assertThat(violations(100, 10_000, storm -> {})).isEmpty();
  }

  @Test
  void aSeedReplaysExactly() {
    Storm first = new Storm(7);
    Storm second = new Storm(7);
    first.run();
    second.run();
    assertThat(second.world.decided).isNotEmpty().isEqualTo(first.world.decided);
    assertThat(second.world.now()).isEqualTo(first.world.now());
  }

  @Test
  void aClockThatIsFarTooSlowIsCaughtOutlivingItsLease() {
    assertThat(violations(0, 40, storm -> storm.world.region(0).clockSpeed = 0.4))
        .anyMatch(violation -> violation.contains("holds it"));
  }

  @Test
  void aProviderThatAsksNobodyIsCaught() {
    Consumer<Storm> selfish =
        storm -> storm.world.regions.forEach(region -> region.providers = List.of(new Selfish()));
    assertThat(violations(0, 10, selfish))
        .anyMatch(violation -> violation.contains("fencing number"));
  }

  private static List<String> violations(long first, int seeds, Consumer<Storm> sabotage) {
    return LongStream.range(first, first + seeds)
        .parallel()
        .boxed()
        .flatMap(
            seed -> {
              try {
                Storm storm = new Storm(seed);
                sabotage.accept(storm);
                storm.run();
                return Stream.empty();
              } catch (AssertionError | RuntimeException violation) {
                return Stream.of("seed " + seed + ": " + violation);
              }
            })
        .toList();
  }

  private static final class Selfish implements MutexProvider {
    @Override
    public ProviderName name() {
      return ProviderName.DEFAULT;
    }

    @Override
    public Mutex<JsonNode> start(Circle circle) {
      return new Mutex<>() {
        private long entries;

        @Override
        public Class<JsonNode> messageType() {
          return JsonNode.class;
        }

        @Override
        public void ask(LockName lock) {
          circle.enter(lock, ++entries);
        }

        @Override
        public void leave(LockName lock) {}

        @Override
        public void receive(RegionName sender, JsonNode message) {}
      };
    }
  }
}
