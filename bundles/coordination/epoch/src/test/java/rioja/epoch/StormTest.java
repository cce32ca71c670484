package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.region.RegionName;
import rioja.coordination.lock.Claim;
import rioja.coordination.lock.ClaimId;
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
  void aHoldEndsInTimeUnlessItsClockIsFarTooSlow() {
    assertThatCode(() -> isolateAHolder(0.96)).doesNotThrowAnyException();
    assertThatThrownBy(() -> isolateAHolder(0.4)).hasMessageContaining("holds it");
  }

  @Test
  void aProviderThatAsksNobodyIsCaught() {
    Consumer<Storm> selfish =
        storm -> storm.world.regions.forEach(region -> region.providers = List.of(new Selfish()));
    assertThat(violations(0, 10, selfish))
        .anyMatch(violation -> violation.contains("fencing number"));
  }

  private static void isolateAHolder(double clockSpeed) {
    World world = World.federation(1, 3);
    Region holder = world.region(0);
    Region rival = world.region(1);
    holder.clockSpeed = clockSpeed;
    world.settle();
    Resource resource = new Resource(world, new LockName("a"));
    Duration patient = Duration.ofHours(1);

    Claim first = new Claim(new ClaimId("first"), resource.lock, "first");
    resource.granted(world.await(holder.acquire(first, patient)), holder);
    world.isolate(holder);
    Claim second = new Claim(new ClaimId("second"), resource.lock, "second");
    resource.granted(world.await(rival.acquire(second, patient)), rival);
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
