package rioja.mport.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.mport.DirectIo;
import rioja.fabric.mport.InboundWindow;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.MportUnavailableException;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.fabric.mport.TransferTime;
import rioja.fabric.registers.Csr;
import rioja.fabric.registers.GeneralControl;
import rioja.fabric.registers.PortGate;
import rioja.twin.Blueprint;
import rioja.twin.Event;
import rioja.twin.Losses;
import rioja.twin.SwitchModel;
import rioja.twin.Twin;
import rioja.twin.server.TwinServer;

@Timeout(60)
class TwinMportTest {
  private static final String FIRST = "a-chassis-with-a-long-name/ctl0";
  private static final String SECOND = "a-chassis-with-a-long-name/ctl1";
  private static final DeviceId FIRST_ID = new DeviceId(0x0101);
  private static final DeviceId SECOND_ID = new DeviceId(0x0102);

  private final List<TwinMport> mports = new ArrayList<>();
  private final List<MportEvent> events = new CopyOnWriteArrayList<>();
  private TwinServer server;
  private TwinMport mport;

  private static Twin workingFabric() {
    Twin twin =
        new Twin(
            Blueprint.withIdBits(16)
                .chip("sw", SwitchModel.CPS_1848)
                .controller(FIRST, "sw:1")
                .controller(SECOND, "sw:2")
                .build());
    for (int port = 1; port <= 2; port++) {
      String controller = port == 1 ? FIRST : SECOND;
      twin.poke(controller, Csr.BASE_ID, 0x100 + port);
      twin.poke(controller, 0x13C, GeneralControl.MASTER_ENABLE);
      twin.poke(controller, 0x15C, PortGate.OPEN.applyTo(0));
      twin.poke("sw", 0x15C + 0x20 * port, PortGate.OPEN.applyTo(0));
      twin.setRoute("sw", Twin.ALL_PORTS, 0x100 + port, port);
    }
    return twin;
  }

  @BeforeEach
  void start() throws IOException {
    server = TwinServer.start(workingFabric());
    mport = activate(FIRST);
  }

  private TwinMport activate(String endpoint) {
    mports.add(new TwinMport("127.0.0.1:" + server.port(), endpoint));
    return mports.get(mports.size() - 1);
  }

  @AfterEach
  void stop() throws InterruptedException {
    for (TwinMport each : mports) {
      each.deactivate();
    }
    server.close();
  }

  /** Events are lost until the driver has connected, so the cause is repeated. */
  private void awaitEvent(MportEvent expected, Runnable cause) {
    await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () -> {
              cause.run();
              return events.contains(expected);
            });
  }

  private void awaitPortWrite(int tag) {
    awaitEvent(
        new MportEvent.PortWrite(tag, 2, 3, 4),
        () -> server.run(twin -> twin.inject(FIRST, new Event.PortWrite(tag, 2, 3, 4))));
  }

  @Test
  void aBlockCostsATransactionForEachRegisterAndFailsWhole() {
    Registers chip = mport.remote(SECOND_ID, 0);
    int[] offsets = IntStream.range(0, 40).map(n -> 0xE1_1000 + 4 * (n < 35 ? n : 2 * n)).toArray();
    int[] oneByOne = IntStream.of(offsets).map(chip::read).toArray();
    long before = server.call(Twin::stats).maintenance();

    assertThat(chip.readAll(offsets).toArray()).isEqualTo(oneByOne).contains(1, 2);
    assertThat(server.call(Twin::stats).maintenance() - before).isEqualTo(offsets.length);

    server.run(
        twin ->
            twin.losses().loseNext(1, Losses.Loss.RESPONSE, read -> read.offset() == offsets[2]));
    assertThatThrownBy(() -> chip.readAll(offsets)).isInstanceOf(NoResponseException.class);
  }

  @Test
  void readsAndWritesLocalAndRemoteRegisters() {
    mport.remote(SECOND_ID, 0).write(Csr.COMPONENT_TAG, 0x8000_0001);

    assertThat(mport.idSize()).isEqualTo(IdSize.BITS_16);
    assertThat(mport.local().read(Csr.BASE_ID)).isEqualTo(0x0101);
    assertThat(mport.remote(SECOND_ID, 0).read(Csr.COMPONENT_TAG)).isEqualTo(0x8000_0001);
    assertThat(mport.remote(SECOND_ID, 0xFF).read(Csr.BASE_ID)).isEqualTo(0x0102);
    assertThatThrownBy(() -> mport.remote(new DeviceId(0x0177), 1).read(0))
        .isInstanceOf(NoResponseException.class);
    assertThatThrownBy(() -> mport.local().read(3)).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aDoorbellReachesThePeersListenersEvenIfOneOfThemFails() {
    mport.listen(
        event -> {
          throw new IllegalStateException("a careless listener");
        });
    mport.listen(events::add);
    TwinMport peer = activate(SECOND);

    awaitEvent(new MportEvent.Doorbell(SECOND_ID, 0xBEEF), () -> peer.ring(FIRST_ID, 0xBEEF));
  }

  @Test
  void aClosedSubscriptionHearsNoMore() {
    List<MportEvent> unwanted = new CopyOnWriteArrayList<>();
    mport.listen(unwanted::add).close();
    mport.listen(events::add);

    awaitPortWrite(1);

    assertThat(unwanted).isEmpty();
  }

  @Test
  void callsAndSubscriptionsWorkAgainOnceTheTwinIsBack() throws IOException {
    mport.listen(events::add);
    awaitPortWrite(1);

    server.close();
    assertThatThrownBy(() -> mport.local().read(0))
        .isInstanceOf(MportUnavailableException.class)
        .hasMessageContaining("rioja lab up");

    server = TwinServer.start(workingFabric(), server.port(), Duration.ZERO);
    assertThat(mport.local().read(Csr.BASE_ID)).isEqualTo(0x0101);
    awaitPortWrite(2);
  }

  @Test
  void aPulledControllerIsUnavailableUntilItIsBackCold() {
    server.run(twin -> twin.pull(FIRST));
    assertThatThrownBy(() -> mport.local().read(0))
        .isInstanceOf(MportUnavailableException.class)
        .hasMessageContaining("rioja lab insert " + FIRST);

    server.run(twin -> twin.insert(FIRST));
    assertThat(mport.local().read(Csr.BASE_ID)).isEqualTo(0xFF_FFFF);
  }

  @Test
  void aStoppedDriverLeavesItsLinkUp() throws InterruptedException {
    mport.local().read(0);

    mport.deactivate();

    assertThatThrownBy(() -> mport.local().read(0)).isInstanceOf(MportUnavailableException.class);
    assertThat(activate(SECOND).remote(FIRST_ID, 1).read(Csr.BASE_ID)).isEqualTo(0x0101);
  }

  @Test
  void wrongSettingsAreExplained() {
    assertThatThrownBy(() -> activate("c9/ctl0").idSize())
        .isInstanceOf(MportUnavailableException.class)
        .hasMessageContaining("no controller named c9/ctl0");
    assertThatThrownBy(() -> new TwinMport("7000", FIRST))
        .hasMessageContaining("an address such as");
  }

  @Test
  void aWaitingThreadGoesBeforeABusyThreadsNextTransaction() throws InterruptedException {
    Registers chip = mport.remote(SECOND_ID, 0);
    List<Integer> order = new CopyOnWriteArrayList<>();
    Thread heartbeat = new Thread(() -> chip.write(Csr.COMPONENT_TAG, -1));
    server.run(
        twin ->
            twin.onWrite(
                write -> {
                  order.add(write.value());
                  if (write.value() == 0) {
                    heartbeat.start();
                    await().until(() -> heartbeat.getState() == Thread.State.WAITING);
                  }
                }));

    IntStream.range(0, 3).forEach(n -> chip.write(Csr.COMPONENT_TAG, n));
    heartbeat.join();

    assertThat(order).containsExactly(0, -1, 1, 2);
  }

  @Test
  void theLargestTransferReachesTheOtherBoardsWindowInModelledTime() {
    byte[] data = new byte[DirectIo.MAX_BYTES];
    new Random(1).nextBytes(data);
    DirectIo sender = mport.directIo().orElseThrow();
    InboundWindow window = activate(SECOND).directIo().orElseThrow().openWindow(data.length);

    TransferTime time = sender.write(SECOND_ID, window.address(), ByteBuffer.wrap(data));

    assertThat(time).isEqualTo(new TransferTime(16_384 * 280 + 8 + 100 + 28 + 100, true));
    assertThat(window.read(0, data.length)).isEqualTo(data);
    assertThat(window.read(data.length - 1, 1)).containsExactly(data[data.length - 1]);
  }

  @Test
  void aTransferSaysWhyItFailedAndLeavesTheLineInStep() {
    DirectIo sender = mport.directIo().orElseThrow();
    InboundWindow window = activate(SECOND).directIo().orElseThrow().openWindow(20_000);
    window.close();
    ThrowingCallable write =
        () -> sender.write(SECOND_ID, window.address(), ByteBuffer.wrap(new byte[20_000]));

    assertThatThrownBy(() -> window.read(0, 1)).hasMessageContaining("closed");
    assertThatThrownBy(write).hasMessageContaining("has no window");
    server.run(twin -> twin.pull(FIRST));
    assertThatThrownBy(write).hasMessageContaining("is pulled");
    server.run(twin -> twin.insert(FIRST));
    assertThatThrownBy(write).hasMessageContaining("did not acknowledge");
  }

  @Test
  void theWindowsOfABoardThatGoesAreFreed() throws InterruptedException {
    DirectIo before = mport.directIo().orElseThrow();
    IntStream.range(0, 8).forEach(n -> before.openWindow(1));
    DirectIo after = activate(FIRST).directIo().orElseThrow();
    assertThatThrownBy(() -> after.openWindow(1)).hasMessageContaining("in use");

    mport.deactivate();
    await()
        .atMost(Duration.ofSeconds(30))
        .ignoreExceptions()
        .until(() -> after.openWindow(1).address() > 0);
  }

  @Test
  void maintenancePassesInTheMiddleOfATransfer() throws IOException {
    InboundWindow window = activate(SECOND).directIo().orElseThrow().openWindow(1 << 20);
    byte[] name = FIRST.getBytes(StandardCharsets.UTF_8);
    byte[] firstHalf = new byte[1 << 19];
    Arrays.fill(firstHalf, (byte) 7);
    try (Socket slow = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      OutputStream out = slow.getOutputStream();
      out.write(Request.of(Request.Op.OPEN, name.length).encode('a'));
      out.write(name);
      out.write(
          new Request(Request.Op.TRANSFER, SECOND_ID.value(), 0, 0, 1 << 20, window.address())
              .encode('b'));
      out.write(firstHalf);
      await().atMost(Duration.ofSeconds(30)).until(() -> window.read(0, 1)[0] == 7);

      assertThat(mport.remote(SECOND_ID, 0xFF).read(Csr.BASE_ID)).isEqualTo(SECOND_ID.value());
    }
  }
}
