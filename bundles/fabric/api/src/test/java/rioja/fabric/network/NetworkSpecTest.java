package rioja.fabric.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceName;

class NetworkSpecTest {
  @Test
  void membersAreSortedAndCountOnce() {
    List<DeviceName> members =
        Stream.of("c1/b", "c0/a", "c1/a", "c0/a").map(DeviceName::new).toList();
    NetworkSpec spec = new NetworkSpec(new NetworkName("n"), members, new Bandwidth(1), 0, false);

    assertThat(spec.members()).map(DeviceName::text).containsExactly("c0/a", "c1/a", "c1/b");
    assertThat(spec.chassis()).map(ChassisName::text).containsExactly("c0", "c1");
  }

  @Test
  void higherPrioritiesComeFirstAndThenNames() {
    assertThat(
            Stream.of(spec("a", 2, 1, 0), spec("c", 256, 1, 100), spec("b", 2, 1, 100))
                .sorted(NetworkSpec.BY_PRIORITY))
        .map(spec -> spec.name().text())
        .containsExactly("b", "c", "a");
  }

  @ParameterizedTest
  @CsvSource({
    "a/b, 2, 1, 50, name is 1 to 32",
    "n, 1, 1, 50, 2 to 256 different members",
    "n, 257, 1, 50, 2 to 256 different members",
    "n, 2, 0, 50, bandwidth is between",
    "n, 2, 1000000000001, 50, bandwidth is between",
    "n, 2, 1, -1, priority is between",
    "n, 2, 1, 101, priority is between"
  })
  void whatIsOutOfBoundsIsRefused(String name, int members, long bits, int priority, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> spec(name, members, bits, priority))
        .withMessageContaining(cause);
  }

  private static NetworkSpec spec(String name, int members, long bits, int priority) {
    return new NetworkSpec(
        new NetworkName(name),
        IntStream.range(0, members).mapToObj(i -> new DeviceName("c0/ep" + i)).toList(),
        new Bandwidth(bits),
        priority,
        false);
  }
}
