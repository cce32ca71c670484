package rioja.mport.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.mport.Mport;
import rioja.fabric.mport.MportEvent;
import rioja.fabric.mport.MportEvent.Doorbell;
import rioja.fabric.mport.MportEvent.PortWrite;
import rioja.fabric.mport.MportUnavailableException;
import rioja.fabric.mport.NoResponseException;
import rioja.fabric.mport.Registers;
import rioja.mport.linux.FakeKernel.Address;

class LinuxMportTest {
  private static final DeviceId PEER = new DeviceId(0x81);

  private final FakeKernel kernel = new FakeKernel();
  private final List<MportEvent> events = new CopyOnWriteArrayList<>();
  private final List<LinuxMport> started = new ArrayList<>();
  @TempDir Path sysfs;

  @AfterEach
  void leavesNoFileOpen() {
    started.forEach(LinuxMport::close);
    assertThat(kernel.openFiles()).isZero();
  }

  @Test
  void readsBlocksOfRegistersInOrder() {
    int[] offsets = IntStream.range(0, 20).map(n -> 0x100 + 4 * n).toArray();
    IntStream.of(offsets).forEach(at -> kernel.remote.put(new Address(0x81, 1, at), -at));

    assertThat(start().remote(PEER, 1).readAll(offsets).map(value -> -value).toArray())
        .isEqualTo(offsets);
  }

  @Test
  void readsAndWritesRegistersAtTheLargestIdHopCountAndOffset() {
    kernel.sysSize = 1;
    Address last = new Address(0xFFFF, 0xFF, 0xFF_FFFC);
    kernel.remote.put(last, 0x8000_0102);
    Mport mport = start();
    Registers far = mport.remote(new DeviceId(0xFFFF), 0xFF);

    assertThat(mport.idSize()).isEqualTo(IdSize.BITS_16);
    assertThat(far.read(0xFF_FFFC)).isEqualTo(0x8000_0102);
    far.write(0xFF_FFFC, 0xCAFE_0001);
    mport.local().write(0x60, 0x0005_0105);

    assertThat(kernel.remote).containsEntry(last, 0xCAFE_0001);
    assertThat(mport.local().read(0x60)).isEqualTo(0x0005_0105);
  }

  @ParameterizedTest
  @CsvSource({"0xFFFFFF00, 0x00FFFF00", "0x00100000, 0x00100000"})
  void shortensALongResponseTimeoutBeforeTheFirstRequest(long before, int after) {
    kernel.local.put(FakeKernel.RESPONSE_TIMEOUT, (int) before);
    start().ring(PEER, 1);
    assertThat(kernel.local).containsEntry(FakeKernel.RESPONSE_TIMEOUT, after);
  }

  @ParameterizedTest
  @ValueSource(ints = {ErrnoException.EIO, ErrnoException.EFAULT, ErrnoException.ETIMEDOUT})
  void everyAdaptersWayOfSayingNoAnswerIsNoResponse(int errno) {
    kernel.noAnswer = errno;
    Registers silent = start().remote(PEER, 3);
    assertThatThrownBy(() -> silent.read(0)).isInstanceOf(NoResponseException.class);
    assertThatThrownBy(() -> silent.write(0, 1)).isInstanceOf(NoResponseException.class);
  }

  @Test
  void anAdapterWithoutDmaOffersNoDirectIo() {
    assertThat(start().directIo()).isEmpty();
  }

  @Test
  void refusesWhatTheKernelWouldRefuseOrCutShort() {
    Mport mport = start();
    for (int offset : new int[] {2, -4, 0x100_0000}) {
      assertThatThrownBy(() -> mport.local().read(offset)).hasMessageContaining("not the offset");
    }
    assertThatThrownBy(() -> mport.remote(PEER, 256)).hasMessageContaining("hop count");
    assertThatThrownBy(() -> mport.ring(PEER, 0x1_0000)).hasMessageContaining("payload");
    assertThatThrownBy(() -> mport.remote(new DeviceId(0x105), 0).read(0))
        .hasMessageContaining("8-bit IDs");
  }

  @Test
  void deliversPortWritesAndDoorbellsThroughInterruptedAndEmptyReads() {
    start().listen(events::add);
    kernel.readErrors.addAll(List.of(ErrnoException.EINTR, ErrnoException.EAGAIN));
    kernel.portWrite(0x8001_0002, 0x4000_0000, 0xABCD_EF07, 0x10);
    kernel.doorbell(0x8001, 0xFFFF);

    awaitEvents(
        new PortWrite(0x8001_0002, 0x4000_0000, 7, 0x10),
        new Doorbell(new DeviceId(0x8001), 0xFFFF));
  }

  @Test
  void aListenerThatThrowsOrHasLeftHoldsUpNoOther() {
    Mport mport = start();
    mport.listen(
        event -> {
          throw new IllegalStateException("broken listener");
        });
    mport.listen(events::add).close();
    mport.listen(events::add);
    kernel.doorbell(1, 1);
    kernel.doorbell(1, 2);

    awaitEvents(new Doorbell(new DeviceId(1), 1), new Doorbell(new DeviceId(1), 2));
  }

  @Test
  void ringsDoorbells() {
    start().ring(PEER, 0xBEEF);
    assertThat(kernel.rung).containsExactly(new Doorbell(PEER, 0xBEEF));
  }

  @Test
  void aWaitingDoorbellGoesBeforeABusyThreadsNextRequest() {
    kernel.remote.put(new Address(PEER.value(), 0, 0), 0);
    Mport mport = start();
    Thread heartbeat = new Thread(() -> mport.ring(PEER, 1));
    kernel.duringRemoteAccess =
        () -> {
          heartbeat.start();
          await().until(() -> heartbeat.getState() == Thread.State.WAITING);
          kernel.duringRemoteAccess = () -> assertThat(kernel.rung).hasSize(1);
        };
    Registers far = mport.remote(PEER, 0);

    far.read(0);
    far.read(0);

    assertThat(kernel.rung).containsExactly(new Doorbell(PEER, 1));
  }

  @Test
  void stoppingTakesItsHooksOutOfTheKernelAndEndsItsUse() {
    LinuxMport mport = start();
    assertThat(kernel.portWriteHooks).isOne();
    mport.close();

    assertThat(kernel.portWriteHooks).isZero();
    assertThat(kernel.doorbellsClaimed).isFalse();
    assertThatThrownBy(mport::idSize).isInstanceOf(MportUnavailableException.class);
  }

  @Test
  void portWritesArriveEvenIfAKilledProcessStillHoldsTheDoorbells() {
    kernel.doorbellsClaimed = true;
    start().listen(events::add);
    kernel.portWrite(1, 2, 3, 4);
    awaitEvents(new PortWrite(1, 2, 3, 4));
  }

  @Test
  void callsAndSubscriptionsWorkAgainOnceALostAdapterIsBack() {
    Mport mport = start();
    mport.listen(events::add);
    mport.ring(PEER, 1);

    kernel.unplug();
    assertThatThrownBy(() -> mport.ring(PEER, 2))
        .isInstanceOf(MportUnavailableException.class)
        .hasMessageContaining("has lost its adapter");
    kernel.openError = 0;

    assertThat(mport.local().read(0x100)).isEqualTo(2);
    await().until(() -> kernel.doorbellsClaimed);
    kernel.doorbell(1, 3);
    awaitEvents(new Doorbell(new DeviceId(1), 3));
  }

  @ParameterizedTest
  @CsvSource({"2, modprobe rio_mport_cdev", "13, udev rule", "1, udev rule", "19, check the card"})
  void saysWhatToDoWhenTheDeviceCannotBeOpened(int errno, String advice) {
    kernel.openError = errno;
    assertUnavailable(start(), advice);
  }

  @Test
  void tellsA32BitJvmOnA64BitKernelToChange() {
    kernel.ioctlError = ErrnoException.ENOTTY;
    assertUnavailable(start("arm", 32), "64-bit JVM");
  }

  @Test
  void refusesAProcessorWhoseIoctlNumbersItDoesNotKnow() {
    assertUnavailable(start("mips64el", 64), "not on mips64el");
  }

  @Test
  void refusesToWorkBesideALoadedRioScan() throws IOException {
    Files.createDirectories(sysfs.resolve("module/rio_scan/initstate"));
    assertUnavailable(start(), "blacklist rio-scan");
  }

  @Test
  void aBuiltInRioScanMattersOnlyOnceItHasRun() throws IOException {
    Files.createDirectories(sysfs.resolve("module/rio_scan"));
    assertThat(start().idSize()).isEqualTo(IdSize.BITS_8);

    Files.createDirectories(sysfs.resolve("bus/rapidio/devices/00:s:0001"));
    assertUnavailable(start(), "rio-scan");
  }

  private LinuxMport start() {
    return start("x86-64", 64);
  }

  private LinuxMport start(String architecture, int bits) {
    Machine machine = new Machine(kernel, architecture, bits, sysfs);
    LinuxMport mport = new LinuxMport(machine, Path.of("rio_mport0"));
    started.add(mport);
    return mport;
  }

  private void awaitEvents(MportEvent... expected) {
    await().untilAsserted(() -> assertThat(events).containsExactly(expected));
  }

  private static void assertUnavailable(Mport mport, String advice) {
    assertThatThrownBy(() -> mport.local().read(0))
        .isInstanceOf(MportUnavailableException.class)
        .hasMessageContaining(advice);
  }
}
