package rioja.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.twin.Bench.A;
import static rioja.twin.Bench.B;
import static rioja.twin.Bench.BOARD;
import static rioja.twin.Bench.ENABLES;
import static rioja.twin.Bench.HOST;
import static rioja.twin.Bench.IDENTITY;
import static rioja.twin.Bench.LOCKOUT;
import static rioja.twin.Bench.TAG;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinkTest {
  private static final int LINK_REQUEST = 0x140;
  private static final int LINK_RESPONSE = 0x144;

  private final Bench bench = Bench.working(SwitchModel.CPS_1848);
  private final Twin twin = bench.twin;

  @Test
  void aFreshBoardPassesNothingUntilTheSwitchCountsFromZeroToo() {
    bench.read(2, IDENTITY);
    twin.pull("c0/s1");
    twin.insert("c0/s1");

    assertThat(bench.read(2, IDENTITY)).isEmpty();
    assertThat(twin.port("c0/b:2").up()).isTrue();
    bench.write(1, bench.portRegister(0x58, 2), 0xFFFF_FFFF);
    assertThat(twin.port("c0/b:2").stopped()).as("no write clears error-stopped").isTrue();

    bench.write(1, bench.portRegister(0x48, 2), 0x8000_0000);
    assertThat(bench.read(2, IDENTITY)).isPresent();
  }

  @Test
  void anOpenLinkWhoseAckIdsDisagreeStopsAtOnce() {
    twin.cut("c0/a:3");
    assertThat(twin.port("c0/b:7").up()).isFalse();
    twin.mend("c0/b:7", Twin.AckIds.OUT_OF_STEP);

    assertThat(List.of(twin.port("c0/a:3"), twin.port("c0/b:7")))
        .allMatch(port -> port.up() && port.stopped() && !port.carriesData());

    twin.mend("c0/b:7", Twin.AckIds.IN_STEP);
    assertThat(twin.delivers(HOST, BOARD)).isTrue();
  }

  @Test
  void aLinkResponsePassesALockoutAndIsValidOnce() {
    twin.setAckIds("c0/a:1", 37, 0);
    bench.setControl("c0/a:1", LOCKOUT);

    bench.host.writeLocal(LINK_REQUEST, 4);

    assertThat(bench.host.readLocal(LINK_RESPONSE)).isEqualTo(0x8000_0000 | 37 << 5 | 0x10);
    assertThat(bench.host.readLocal(LINK_RESPONSE)).isNotNegative();
  }

  @Test
  void aResetRequestWipesAWholeCpsUnlessItIsConfined() {
    twin.poke(A, TAG, 7);
    bench.host.writeLocal(LINK_REQUEST, 2);
    assertThat(twin.stats().portResets()).as("command 2 came with Gen3").isZero();

    bench.host.writeLocal(LINK_REQUEST, 3);

    assertThat(twin.chip(A).tag()).isZero();
    assertThat(twin.port("c0/a:3").gate()).isEqualTo(PortState.Gate.MAINTENANCE);
    assertThat(twin.stats().portResets()).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"CPS_1848", "RXS_2448"})
  void aConfinedResetLiftsALockoutAndTouchesNoOtherPort(SwitchModel model) {
    Bench fenced = Bench.working(model);
    fenced.write(0, 0xF2_000C, 1);
    fenced.write(0, TAG, 7);
    fenced.setControl("c0/a:1", ENABLES | LOCKOUT);

    fenced.host.writeLocal(LINK_REQUEST, model.gen3() ? 2 : 3);

    assertThat(fenced.twin.port("c0/a:1"))
        .isEqualTo(new PortState(true, false, PortState.Gate.MAINTENANCE, 0, false, 0, 0));
    assertThat(fenced.read(0, TAG)).hasValue(7);
    assertThat(fenced.twin.port("c0/a:3").carriesData()).isTrue();
    assertThat(fenced.twin.stats().portResets()).isOne();
  }

  @Test
  void disablingACpsPortDropsItsLinkAndResetsItsOwnAckIds() {
    bench.read(2, IDENTITY);

    bench.write(0, bench.portRegister(0x5C, 3), 0x80_0000);

    assertThat(twin.port("c0/b:7").up()).isFalse();
    assertThat(twin.port("c0/b:7").inboundAckId()).isOne();
    assertThat(twin.port("c0/a:3").outboundAckId()).isZero();
  }

  @Test
  void anRxsSoftResetSuitsAFreshPartner() {
    Bench rxs = Bench.working(SwitchModel.RXS_2448);
    rxs.read(2, IDENTITY);
    rxs.twin.reset(BOARD);
    assertThat(rxs.read(2, IDENTITY)).isEmpty();

    rxs.write(1, 0x1_0100 + 0x200, 0x0200_0000);

    assertThat(rxs.read(2, IDENTITY)).isPresent();
  }

  @Test
  void aNarrowSlowLinkIsStillOkAndItsRegistersTell() {
    twin.train("c0/a:3", Training.of(1, 2.5));

    assertThat(twin.peek(B, bench.portRegister(0x5C, 7)) >>> 27).isZero();
    assertThat(twin.peek(B, bench.portRegister(0x54, 7)) >>> 28).isEqualTo(2);
    assertThat(twin.delivers(HOST, BOARD)).isTrue();

    twin.trainFully("c0/a:3");
    assertThat(twin.peek(B, bench.portRegister(0x5C, 7)) >>> 27).isEqualTo(3);
    assertThat(twin.peek(B, bench.portRegister(0x54, 7)) >>> 28).isEqualTo(4);
  }
}
