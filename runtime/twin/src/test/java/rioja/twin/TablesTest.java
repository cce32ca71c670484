package rioja.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.twin.Bench.A;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
  private static final int FOUR_ENTRIES = 0x8000_0000;

  private Bench bench;

  private void write(int offset, int value) {
    assertThat(bench.write(0, offset, value)).isTrue();
  }

  private int read(int offset) {
    return bench.read(0, offset).orElseThrow();
  }

  private int exit(int ingress, int id) {
    return bench.twin.route(A, ingress, id);
  }

  @Test
  void aStandardSwitchSendsIdsAboveItsLimitToTheDefaultPort() {
    Twin twin =
        new Twin(
            Blueprint.withIdBits(16)
                .add(new Part.Switch(A, SwitchModel.STANDARD, 1, 8, 0x1FF, false))
                .build());
    twin.poke(A, 0x78, 5);
    for (int id : List.of(0x1FF, 0x200)) {
      twin.poke(A, 0x70, id);
      twin.poke(A, 0x74, 2);
    }

    assertThat(twin.peek(A, 0x34)).isEqualTo(0x1FF);
    assertThat(twin.route(A, 0, 0x1FE)).isEqualTo(Twin.DROP);
    assertThat(twin.route(A, 0, 0x1FF)).isEqualTo(2);
    assertThat(twin.route(A, 0, 0x200)).isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"STANDARD", "CPS_1616"})
  void fourEntriesGoLowestByteFirst(SwitchModel model) {
    bench = new Bench(model, 8);
    write(0x70, FOUR_ENTRIES | 0x10);
    write(0x74, 0xFF06_0504);

    assertThat(IntStream.range(0x10, 0x14).map(id -> exit(0, id)))
        .containsExactly(4, 5, 6, Twin.DROP);
    assertThat(read(0x74)).isEqualTo(0xFF06_0504);
  }

  @Test
  void aColdCpsSendsEverythingOutOfPortZeroUntilItsDefaultIsDrop() {
    bench = new Bench(SwitchModel.CPS_1848, 16);
    assertThat(exit(4, 0x0105)).isZero();

    write(0x78, 0xDF);
    assertThat(exit(4, 0x0105)).isEqualTo(Twin.DROP);
  }

  @Test
  void aCpsSharesOneDeviceTableAmongItsLocalDomains() {
    bench = new Bench(SwitchModel.CPS_1848, 16);
    write(0xE0_0400 + 4, 0xDD);
    write(0xE0_0400 + 8, 0xDD);
    write(0xE0_0400 + 12, 9);
    write(0xE0_0400, 9);
    write(0xE0_0000 + 4 * 5, 6);

    assertThat(IntStream.of(0x0005, 0x0105, 0x0205, 0x0305).map(id -> exit(0, id)))
        .containsExactly(6, 6, 6, 9);
  }

  @Test
  void aCpsHasATableForEachIngressPortThatOnlyItsOwnAddressesRead() {
    bench = new Bench(SwitchModel.CPS_1848, 8);
    write(0xE0_0000 + 4 * 5, 6);
    write(0xE1_2000 + 4 * 5, 7);
    write(0x1_0070, 3 + 1);
    write(0x70, 5);
    write(0x74, 8);

    assertThat(IntStream.of(1, 2, 3).map(port -> exit(port, 5))).containsExactly(6, 7, 8);
    assertThat(read(0xE1_3000 + 4 * 5)).isEqualTo(8);
    assertThat(read(0x74)).isEqualTo(8);
    assertThat(read(0xE0_0000 + 4 * 5)).isZero();
  }

  @Test
  void aCps1432HasNoPortsEightAndNine() {
    bench = new Bench(SwitchModel.CPS_1432, 8);
    write(0xE0_0000 + 4 * 5, 8);

    assertThat(exit(0, 5)).isEqualTo(Twin.DROP);
    assertThat(read(bench.portRegister(0x58, 9)) & 0x8).isNotZero();
  }

  @Test
  void anRxsLooksUpTwoLevelsAndDropsUntilBothAreWritten() {
    bench = new Bench(SwitchModel.RXS_2448, 16);
    write(0x3_1000 + 0x400 + 4 * 5, 6);
    assertThat(exit(0, 0x0105)).isEqualTo(Twin.DROP);

    write(0x3_0400 + 4, 0x201);
    write(0x5_1000 + 0x2000 * 23 + 0x400 + 4 * 5, 0x301);
    write(0x78, 11);

    assertThat(exit(0, 0x0105)).isEqualTo(6);
    assertThat(exit(23, 0x0105)).isEqualTo(11);
    assertThat(read(0x5_0400 + 0x2000 * 2 + 4)).isEqualTo(0x201);
    assertThat(read(0x3_0400 + 4)).as("write-only").isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16})
  void anRxsInFlatModeRoutesLowIdsByItsFirstGroup(int idBits) {
    bench = new Bench(SwitchModel.RXS_1632, idBits);
    write(0x5020, 0);
    write(0x3_1000 + 4 * 5, 6);

    assertThat(exit(0, 5)).isEqualTo(6);
    assertThat(read(0x5040 + 0x20 * 15)).isZero();
  }

  @Test
  void extendedFeaturesFormAList() {
    bench = new Bench(SwitchModel.RXS_2448, 8);

    assertThat(IntStream.of(0x0C, 0x100, 0x1000, 0x5000).map(this::read))
        .containsExactly(0x100, 0x1000_0019, 0x5000_0007, 0x0E);
  }
}
