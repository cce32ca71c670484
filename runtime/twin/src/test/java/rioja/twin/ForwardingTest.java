package rioja.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rioja.twin.Bench.A;
import static rioja.twin.Bench.B;
import static rioja.twin.Bench.BASE_ID;
import static rioja.twin.Bench.BOARD;
import static rioja.twin.Bench.ENABLES;
import static rioja.twin.Bench.GENERAL_CONTROL;
import static rioja.twin.Bench.HOST;
import static rioja.twin.Bench.IDENTITY;
import static rioja.twin.Bench.LOCKOUT;
import static rioja.twin.Bench.TAG;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForwardingTest {
  private final Bench bench = Bench.working(SwitchModel.CPS_1848);
  private final Twin twin = bench.twin;

  @Test
  void aColdFabricHasNoIdsAndNothingEnabled() {
    twin.reset("c0");

    for (String endpoint : List.of(HOST, BOARD)) {
      assertThat(twin.endpoint(endpoint))
          .isEqualTo(new EndpointState(0xFFFF, OptionalInt.empty(), false, false, 0xFFFF));
      assertThat(twin.port(endpoint + ":0"))
          .isEqualTo(new PortState(true, false, PortState.Gate.MAINTENANCE, 0, false, 0, 0));
    }
    assertThat(bench.read(0, IDENTITY)).as("a request without Master enable").isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16})
  void aControllersFeaturesTellTheIdSize(int bits) {
    assertThat(new Bench(SwitchModel.STANDARD, bits).host.readLocal(0x10) & 0x10)
        .isEqualTo(bits == 16 ? 0x10 : 0);
  }

  @ParameterizedTest
  @EnumSource
  void withoutAReturnRouteAWriteLandsButLooksLost(SwitchModel model) {
    Bench cold = new Bench(model, 8);
    cold.twin.setRoute(A, Twin.ALL_PORTS, cold.boardId, 3);

    assertThat(cold.read(0, IDENTITY)).as("the neighbour needs none").hasValue(model.identity());
    assertThat(cold.write(1, TAG, 7)).isFalse();
    assertThat(cold.twin.chip(B).tag()).isEqualTo(7);

    cold.twin.setRoute(A, Twin.ALL_PORTS, cold.hostId, 1);
    assertThat(cold.read(1, TAG)).hasValue(7);
  }

  @Test
  void theHopCountPicksTheSwitchAndAnEndpointAnswersWhateverIsLeft() {
    assertThat(bench.read(0, 0x14)).hasValue(18 << 8 | 1);
    assertThat(bench.read(1, 0x14)).hasValue(18 << 8 | 7);
    assertThat(bench.read(0xFF, BASE_ID)).hasValue(0x05_0105);
  }

  @ParameterizedTest
  @ValueSource(strings = {"c0/ctl0:0", "c0/a:1", "c0/a:3", "c0/b:7", "c0/b:2", "c0/s1/ep:0"})
  void oneForgottenEnableStopsDataAndDoorbellsButNotMaintenance(String port) {
    assertThat(twin.delivers(HOST, BOARD)).isTrue();
    assertThat(bench.host.ring(bench.boardId, 1)).isTrue();

    bench.setControl(port, 0);

    assertThat(twin.delivers(HOST, BOARD)).isFalse();
    assertThat(twin.delivers(BOARD, HOST)).isFalse();
    assertThat(bench.host.ring(bench.boardId, 1)).isFalse();
    assertThat(bench.read(2, IDENTITY)).isPresent();
  }

  @Test
  void anEndpointWithoutMasterEnableOnlyReceives() {
    bench.write(2, GENERAL_CONTROL, 0);

    assertThat(twin.delivers(BOARD, HOST)).isFalse();
    assertThat(twin.delivers(HOST, BOARD)).isTrue();
  }

  @Test
  void lockingOutTheEntryPortCutsTheManagerOffAndLeavesTheLinkUp() {
    assertThat(bench.write(0, bench.portRegister(0x5C, 1), ENABLES | LOCKOUT)).isFalse();

    assertThat(bench.read(0, IDENTITY)).isEmpty();
    assertThat(twin.port("c0/a:1").up()).isTrue();
  }

  @Test
  void theHostLockTogglesAndIgnoresOtherHosts() {
    bench.write(0, 0x68, 1);
    bench.write(0, 0x68, 2);
    assertThat(bench.read(0, 0x68)).hasValue(1);

    bench.write(0, 0x68, 1);
    assertThat(bench.read(0, 0x68)).hasValue(0xFFFF);
  }

  @Test
  void unknownRegistersAreMemoryAndCapabilitiesAreReadOnly() {
    bench.write(0, 0xAB_CDE0, 42);
    bench.write(0, IDENTITY, 42);

    assertThat(bench.read(0, 0xAB_CDE0)).hasValue(42);
    assertThat(bench.read(0, IDENTITY)).hasValue(0x0374_0038);
    assertThatThrownBy(() -> bench.read(0, 2)).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aPathListsItsExitsAndGoesRoundALoopOnce() {
    assertThat(twin.path(HOST, bench.boardId)).hasToString("[c0/ctl0:0, c0/a:3, c0/b:2]");

    twin.setRoute(B, Twin.ALL_PORTS, bench.boardId, 7);

    assertThat(twin.path(HOST, bench.boardId)).hasToString("[c0/ctl0:0, c0/a:3, c0/b:7]");
    assertThat(twin.delivers(HOST, BOARD)).isFalse();
    assertThat(bench.host.ring(bench.boardId, 1)).isFalse();
  }

  @Test
  void aFixedEndpointTakesDataButAnswersNoMaintenance() {
    twin.pull("c0/s1");
    twin.insert(
        new Board(
            "c0/s1", "fpga", List.of(Part.Endpoint.fixed(BOARD, 0x0105)), List.of(), Map.of()));

    assertThat(bench.read(2, IDENTITY)).isEmpty();
    assertThat(twin.delivers(HOST, BOARD)).isTrue();
    assertThat(twin.delivers(BOARD, HOST)).isTrue();
  }

  @Test
  void lostTransactionsDifferInWhetherTheWriteLands() {
    List<Access> landed = new ArrayList<>();
    twin.onWrite(landed::add);
    twin.losses().loseNext(1, Losses.Loss.REQUEST);
    twin.losses().loseNext(1, Losses.Loss.RESPONSE);
    twin.losses().loseNext(1, Losses.Loss.SILENT_WRITE);

    List<Boolean> answered =
        IntStream.of(1, 2, 3, 4).mapToObj(n -> bench.write(1, TAG, n)).toList();

    assertThat(answered).containsExactly(false, false, true, true);
    assertThat(landed)
        .containsExactly(new Access(HOST, B, true, TAG, 2), new Access(HOST, B, true, TAG, 4));
    assertThat(twin.stats().maintenance()).isEqualTo(4);
  }

  @Test
  void aLossWaitsForTheTransactionThatMatches() {
    twin.losses().loseNext(1, Losses.Loss.REQUEST, access -> access.device().equals(BOARD));

    assertThat(bench.read(1, IDENTITY)).isPresent();
    assertThat(bench.read(2, IDENTITY)).isEmpty();
    assertThat(bench.read(2, IDENTITY)).isPresent();
  }

  @Test
  void randomLossesReplayFromTheirSeed() {
    assertThat(answersUnderRandomLoss(7))
        .contains(true, false)
        .isEqualTo(answersUnderRandomLoss(7))
        .isNotEqualTo(answersUnderRandomLoss(8));
  }

  private List<Boolean> answersUnderRandomLoss(long seed) {
    twin.losses().clear();
    twin.losses().loseRandomly(0.3, Losses.Loss.RESPONSE, seed);
    return Stream.generate(() -> bench.read(2, IDENTITY).isPresent()).limit(50).toList();
  }
}
