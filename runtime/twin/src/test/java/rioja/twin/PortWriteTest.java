package rioja.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.twin.Bench.A;
import static rioja.twin.Bench.B;
import static rioja.twin.Bench.TAG;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Switch b reports its port 2, across switch a. */
class PortWriteTest {
  private static final int HOT_SWAP = 0x5000_0000;
  private static final int VENDOR = 0x8000_0000;
  private static final Setting TARGET = new Setting(0x1028, 0x0101_8000);

  private static final Map<SwitchModel, List<Setting>> ENABLES =
      Map.of(
          SwitchModel.STANDARD,
          List.of(TARGET, new Setting(0x1044 + 0x80, HOT_SWAP)),
          SwitchModel.RXS_2448,
          List.of(
              TARGET,
              new Setting(0x1044 + 0x80, HOT_SWAP),
              new Setting(0x1_0118 + 0x200, HOT_SWAP),
              new Setting(0x4_0208, 1 << 7)),
          SwitchModel.CPS_1848,
          List.of(
              TARGET,
              new Setting(0xFF_FF10, 0x3),
              new Setting(0xFF_FF44, VENDOR),
              new Setting(0x3_FF04, VENDOR),
              new Setting(0x3_FF0C, VENDOR | 0x20),
              new Setting(0x106C + 0x80, 0x0100_0000),
              new Setting(0xF4_0004 + 0x200, 0x0800_0000)));

  record Setting(int offset, int value) {}

  private Bench bench;

  private Twin reporting(SwitchModel model, Setting leftOut) {
    bench = Bench.working(model);
    bench.write(1, TAG, 0x8000_0042);
    ENABLES.get(model).stream()
        .filter(setting -> !setting.equals(leftOut))
        .forEach(setting -> bench.write(1, setting.offset(), setting.value()));
    return bench.twin;
  }

  private void rearm() {
    bench.write(1, 0xF4_0008 + 0x200, 0);
    bench.write(1, 0x1_0110 + 0x200, HOT_SWAP);
    bench.write(1, 0x1040 + 0x80, 0);
    bench.write(1, bench.portRegister(0x58, 2), 0x10);
  }

  static Stream<SwitchModel> models() {
    return ENABLES.keySet().stream().sorted();
  }

  static Stream<Arguments> eachEnable() {
    return models().flatMap(model -> ENABLES.get(model).stream().map(e -> Arguments.of(model, e)));
  }

  @ParameterizedTest
  @MethodSource("models")
  void aPortReportsOnceAndAgainOnlyAfterItIsRearmed(SwitchModel model) {
    Twin twin = reporting(model, null);
    rearm();

    twin.pull("c0/s1");
    int errors = model == SwitchModel.CPS_1848 ? VENDOR : 0x4000_0000;
    assertThat(bench.events()).containsExactly(new Event.PortWrite(0x8000_0042, errors, 2, 0));

    twin.insert("c0/s1");
    twin.pull("c0/s1");
    assertThat(bench.events()).isEmpty();

    rearm();
    twin.insert("c0/s1");
    assertThat(bench.events()).hasSize(1);
  }

  @ParameterizedTest
  @MethodSource("eachEnable")
  void everyEnableIsNeeded(SwitchModel model, Setting leftOut) {
    reporting(model, leftOut).pull("c0/s1");

    assertThat(bench.events()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("models")
  void clearingOnlyThePendingBitMutesThePortButTheBitLatchesAgain(SwitchModel model) {
    Twin twin = reporting(model, null);
    twin.pull("c0/s1");
    bench.events();
    bench.write(1, bench.portRegister(0x58, 2), 0x10);
    assertThat(twin.port("c0/b:2").portWritePending()).isFalse();

    twin.insert("c0/s1");

    assertThat(bench.events()).isEmpty();
    assertThat(twin.port("c0/b:2").portWritePending()).isTrue();
  }

  @ParameterizedTest
  @MethodSource("models")
  void aPortWriteWithNoRouteIsLostButLeavesThePendingBit(SwitchModel model) {
    Twin twin = reporting(model, null);
    twin.setRoute(A, Twin.ALL_PORTS, bench.hostId, Twin.DROP);

    twin.pull("c0/s1");

    assertThat(bench.events()).isEmpty();
    assertThat(twin.port("c0/b:2").portWritePending()).isTrue();
  }

  @Test
  void portWritesCanBeLostRepeatedOrLate() {
    Twin twin = reporting(SwitchModel.STANDARD, null);
    List<Integer> arrived = new ArrayList<>();
    for (Losses.Fate fate : List.of(Losses.Fate.LOST, Losses.Fate.REPEATED, Losses.Fate.LATE)) {
      rearm();
      twin.losses().nextPortWrites(1, fate);
      twin.reset("c0/s1");
      arrived.add(bench.events().size());
    }
    twin.pull(B);
    twin.releaseLatePortWrites();

    assertThat(arrived).containsExactly(0, 2, 0);
    assertThat(bench.events()).as("from a switch that has gone").hasSize(1);
  }

  @Test
  void anRxsRepeatsUntilTheQueueHoldsFourteenAndStopsWhenRearmed() {
    Twin twin = reporting(SwitchModel.RXS_2448, null);
    bench.write(1, 0x4_0204, 0x100);
    twin.pull("c0/s1");

    IntStream.range(0, 30).forEach(period -> twin.repeatPendingPortWrites());
    assertThat(bench.events()).hasSize(14);

    rearm();
    twin.repeatPendingPortWrites();
    assertThat(bench.events()).isEmpty();
  }

  @Test
  void switchesThatAreResetTogetherReportNothing() {
    Twin twin = reporting(SwitchModel.STANDARD, null);
    twin.poke(B, 0x1044 + 0x40 * 7, HOT_SWAP);

    twin.reset("c0");

    assertThat(bench.events()).isEmpty();
    assertThat(twin.port("c0/b:7").outboundAckId()).isZero();
  }
}
