package rioja.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static rioja.system.FakeBoard.stub;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.StoreHealth;
import rioja.cluster.role.RoleState;
import rioja.cluster.role.Tenure;
import rioja.cluster.role.TenureEndedException;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;
import rioja.fabric.mport.Mport;
import rioja.platform.Subscription;
import rioja.system.FakeBoard;

/** The election's thread on a lone primary, whose mport driver the test can break. */
class ElectionLoopTest {
  private final FakeBoard board = new FakeBoard();
  private final List<Object> told = new CopyOnWriteArrayList<>();
  private final ReplaceableMport mport = new ReplaceableMport();
  private volatile Term recordedTerm = Term.NONE;
  private Bindings bindings;
  private ElectionLoop loop;
  private Tenure tenure;

  @BeforeEach
  void lead() throws IOException {
    DeviceName name = new DeviceName(board.name().text());
    HeartbeatSocket socket = new HeartbeatSocket("", "", Optional.empty());
    TermFile file = new TermFile(board);
    bindings =
        new Bindings(
            new RoleState(name.chassis(), board.name(), Term.NONE, null, null), socket, file);
    bindings.journal.set(board);
    bindings.records.set(
        stub(
            ChassisRecords.class,
            Map.of(
                "recordedTerm", none -> recordedTerm,
                "health", none -> new StoreHealth(List.of(), true),
                "publish", role -> told.add(role[0]),
                "withdrawRole", grace -> told.add(grace[0]))));
    mport.use(board.mport());
    loop = new ElectionLoop(name, new Timing(10, 30), mport, socket, file, bindings);
    loop.readSiteFrom(board.registry());
    loop.start();
    tenure = await().until(bindings::tenure, Optional::isPresent).orElseThrow();
  }

  @AfterEach
  void stop() throws InterruptedException {
    loop.stop(false);
  }

  @Test
  void aDriverThatCannotBeLinkedIsAnAlarmUntilItIsReplaced() {
    breakDriver(new NoClassDefFoundError());
    await().until(() -> board.raised().contains("election-failed"));

    mport.use(board.mport());

    await().until(() -> board.raised().isEmpty());
    assertThat(bindings.tenure()).contains(tenure);
  }

  @Test
  void aLaterTermEndsTheRoleThoughEveryStepFails() {
    breakDriver(new NoClassDefFoundError());

    recordedTerm = new Term(9);

    await().until(() -> !bindings.state().leading());
    assertEnded();
  }

  @Test
  void anErrorThatEndsTheThreadEndsTheTenureAndWithdrawsTheRole() {
    breakDriver(new InternalError());

    await().until(() -> told.contains(Duration.ZERO));
    assertThat(bindings.state().leading()).isFalse();
    assertEnded();
  }

  @Test
  void aBundleThatStopsKeepsItsRoleOnlyForThePauseThatItAnnounced() throws InterruptedException {
    loop.stop(true);

    assertThat(told).endsWith(Duration.ofMillis(Timing.USUAL_PAUSE_MILLIS));
  }

  private void assertEnded() {
    assertThat(bindings.tenure()).isEmpty();
    assertThatThrownBy(tenure.mport()::idSize).isInstanceOf(TenureEndedException.class);
  }

  private void breakDriver(Error error) {
    Function<Object[], Object> failing =
        any -> {
          throw error;
        };
    Subscription noEvents = () -> {};
    mport.use(
        stub(
            Mport.class,
            Map.of(
                "listen",
                any -> noEvents,
                "idSize",
                failing,
                "local",
                failing,
                "remote",
                failing)));
  }
}
