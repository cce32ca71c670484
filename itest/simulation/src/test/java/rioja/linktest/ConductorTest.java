package rioja.linktest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.cluster.linktest.LinkTestOrder;
import rioja.cluster.linktest.LinkTestReport;
import rioja.cluster.linktest.LinkTestReport.Throughput;
import rioja.fabric.mport.Mport;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.simulation.Rig;
import rioja.twin.Losses;
import rioja.twin.Twin;

/** {@code c0/ctl0 - 0 [c0/sw0] 1 - 0 [c0/sw1] 1 - c0/ctl1}, brought up by the real manager. */
class ConductorTest {
  private static final BoardName A = new BoardName("c0/ctl0");
  private static final BoardName B = new BoardName("c0/ctl1");
  private static final LinkTestOrder ORDER = new LinkTestOrder(A, B, 100_001, 3, 7);
  private static final String SITE =
      """
      format: 1
      idSize: 16
      linkMode: 4x 2.5 Gbaud
      templates:
        chain:
          switches:
            sw0..1: {chip: CPS-1848, ports: 0..1}
          controllers:
            ctl0..1: 0x00
          links:
            - [sw0:0, ctl0]
            - [sw0:1, sw1:0]
            - [sw1:1, ctl1]
      chassis:
        c0: {template: chain, number: 1}
      """;

  private final Rig rig = new Rig(SITE);
  private final Twin twin = rig.twin();
  private final Boards boards = new Boards(rig);

  @BeforeEach
  void bringUp() {
    rig.startAll();
  }

  @Test
  void primaryAndStandbyEachSendAndReceive() {
    for (LinkTestOrder order :
        List.of(new LinkTestOrder(A, B, 256, 2, 0), new LinkTestOrder(B, A, 256, 2, 0))) {
      LinkTestReport report = boards.test(order);

      assertThat(report.failure()).isNull();
      assertThat(report.verified()).isEqualTo(2);
      assertThat(report.path()).hasSize(2);
      assertThat(report.throughput()).isEqualTo(new Throughput(256_000.0 / 700, true));
      assertThat(report.newErrors()).isEmpty();
      assertThat(report.caveats()).isEmpty();
    }
  }

  @Test
  void oneWrongBitFailsTheTest() {
    twin.losses().nextData(1, Losses.DataFate.CORRUPTED);
    LinkTestReport report = boards.test(ORDER);

    assertThat(report.failure())
        .isEqualTo("transfer 1 arrived corrupted: 1 of 100001 bytes differ, the first at offset 0");
    assertThat(report.throughput()).isNull();
    assertThat(boards.test(ORDER).failure()).as("the next test").isNull();
  }

  @Test
  void whatAnEarlierTransferLeftDoesNotPassForALostPacket() {
    boards.before(Messages.VERIFY, () -> twin.losses().nextData(1, Losses.DataFate.LOST));
    LinkTestReport report = boards.test(ORDER);

    assertThat(report.verified()).isEqualTo(1);
    assertThat(report.failure()).startsWith("transfer 2 arrived corrupted");
  }

  @Test
  void aLinkThatStopsFailsTheTestAndShowsInTheNewErrorsOnlyOnce() {
    boards.before(
        Messages.SEND,
        () ->
            twin.setAckIds(
                "c0/sw1:0",
                twin.port("c0/sw1:0").inboundAckId() + 3,
                twin.port("c0/sw1:0").outboundAckId()));
    LinkTestReport report = boards.test(ORDER);

    assertThat(report.failure())
        .isEqualTo("transfer 1 was not delivered: 0x0101 did not acknowledge the transfer");
    assertThat(report.newErrors())
        .anyMatch(
            errors -> errors.port().toString().equals("c0/sw0:1") && errors.outputErrors() > 0);

    LinkTestReport next = boards.test(ORDER);
    assertThat(next.failure()).isNull();
    assertThat(next.newErrors()).isEmpty();
  }

  @Test
  void nothingIsSentWhereTheTablesLeadNowhere() {
    twin.setRoute("c0/sw1", 0, 0x0101, Twin.DROP);
    boards.before(Messages.SEND, () -> fail("data was sent"));

    assertThat(boards.test(ORDER).failure())
        .startsWith("no route leads from c0/ctl0 to c0/ctl1")
        .contains("c0/sw1");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void anAdapterWithoutDmaIsNamed(int rank) {
    InvocationHandler onlyDefaults = InvocationHandler::invokeDefault;
    boards.fit(
        rig.controller(rank),
        (Mport)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Mport.class}, onlyDefaults));

    assertThat(boards.test(ORDER).failure())
        .isEqualTo("the adapter of c0/ctl" + rank + " has no DMA");
  }

  @Test
  void aBoardReceivesForOneTestAtATimeAndOutlivesADeadConductor() {
    boards.call(B, Messages.OPEN, new Messages.Open(new UUID(0, 1), 8), Duration.ZERO).join();
    assertThat(boards.test(ORDER).failure()).isEqualTo("c0/ctl1 is busy with another link test");

    boards.pass(Station.LEASE);
    assertThat(boards.test(ORDER).failure()).isNull();
  }

  @Test
  void aTestThatRunsOutOfTimeStopsAndFreesItsWindow() {
    boards.before(Messages.VERIFY, () -> boards.pass(Calls.TEST.plusMillis(1)));
    assertThat(boards.test(ORDER).failure()).contains("30 s");
    assertThat(boards.test(ORDER).failure()).isNull();
  }

  @Test
  void aSilentPrimaryLeavesTheErrorsUnknownAndSaysSo() {
    BoardName primary = Boards.nameOf(rig.primary().orElseThrow());
    boards.before(Messages.CLOSE, () -> boards.silence(primary));
    LinkTestReport report = boards.test(ORDER);
    assertThat(report.failure()).isNull();
    assertThat(report.caveats()).singleElement().asString().contains("errors in c0 are unknown");

    LinkTestReport next = boards.test(ORDER);
    assertThat(next.failure()).isNotNull();
    assertThat(next.caveats()).singleElement().asString().contains("no primary of c0 answered");
  }

  @Test
  void onlyControllersCanBeTested() {
    assertThatThrownBy(() -> boards.test(new LinkTestOrder(A, new BoardName("c0/sw0"), 8, 1, 0)))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("c0/sw0 is not a controller");
  }
}
