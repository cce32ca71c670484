package rioja.container;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.inject.Inject;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.BundleContext;
import rioja.cluster.records.ChassisRecords;
import rioja.cluster.records.Event;
import rioja.cluster.records.Journal;
import rioja.cluster.records.RaisedAlarm;
import rioja.cluster.role.ChassisRole;
import rioja.cluster.role.RoleState;
import rioja.container.successor.driver.SecondDriver;
import rioja.container.successor.engine.SecondEngine;
import rioja.fabric.mport.Mport;
import rioja.fabric.nms.ChassisManager;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.fabric.nms.SwitchView;
import rioja.lab.Lab;
import rioja.lab.Release;
import rioja.lab.host.Patience;
import rioja.launcher.BoardFile;
import rioja.platform.Subscription;
import rioja.twin.Stats;

/** The container is the primary of a live chassis, with a real standby beside it. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class ReplacementTest {

  private static final String ENGINE = "rioja.routing.balanced";
  private static final String DRIVER = "rioja.driver.cps";
  private static final String LATE_DRIVER = "rioja.driver.rxs";
  private static final String NMS = "rioja.nms";
  private static final String RECORDS = "rioja.records";
  private static final String STORE = "rioja.store";
  private static final String ROLE = "rioja.role";
  private static final String MPORT = "rioja.mport.twin";
  private static final Duration ABSENCE = Duration.ofSeconds(2);

  @Inject private BundleContext context;
  private RunningBoard board;
  private Lab lab;

  @Configuration
  public Option[] options() throws Exception {
    Successors.build(ENGINE, "rioja.container.successor.engine.*", successor(ENGINE));
    Successors.build(DRIVER, "rioja.container.successor.driver.*", successor(DRIVER));
    return new Option[] {Provision.features("nms", "twin")};
  }

  @Before
  public void leadTheChassis() throws Exception {
    board = new RunningBoard(context);
    lab = LabAround.container(context);
    BoardFile file = BoardFile.read(lab.boardFile("c0/ctl0"));
    for (var pid :
        file.under(Release.locate().directory(), file.features()).settings().byPid().entrySet()) {
      board.configure(pid.getKey(), pid.getValue());
    }
    Patience.await("the role", () -> role().state().leading());
    lab.start("c0/ctl1");
    Patience.await("a standby", () -> role().state().standby() != null);
    settle();
  }

  @Test
  public void aNewEngineAndDriverChangeNoRouteAndHandleTheNextFault() throws Exception {
    String tables = lab.dump();
    Stats before = lab.stats();

    board.replace(ENGINE, successor(ENGINE));
    board.replace(DRIVER, successor(DRIVER));

    assertEquals(SecondDriver.NAME, chip(settle(), "c0/sw0").driver());
    assertUndisturbed(tables, before);

    int plans = Integer.getInteger(SecondEngine.PLANS, 0);
    int writes = Integer.getInteger(SecondDriver.WRITES, 0);
    lab.pull("c0/s1");
    settle();
    lab.insert("c0/s1");

    assertEquals(DeviceState.ONLINE, node(settle(), "c0/s1/ep0").state());
    assertTrue(Integer.getInteger(SecondEngine.PLANS, 0) > plans);
    assertTrue(Integer.getInteger(SecondDriver.WRITES, 0) > writes);
  }

  @Test
  public void aDriverInstalledLaterIsPickedUpWithoutARestart() throws Exception {
    lab.pull("c0/s2");
    board.bundle(LATE_DRIVER).uninstall();
    board.refresh();
    ChassisManager manager = board.service(ChassisManager.class);
    lab.insert("c0/s2");
    assertEquals(DeviceState.KEPT_OUT, chip(settle(), "c0/s2/sw").state());

    context.installBundle(Release.locate().jar(LATE_DRIVER).toUri().toString()).start();

    ChassisView view = settle();
    assertEquals("rxs", chip(view, "c0/s2/sw").driver());
    assertEquals(DeviceState.ONLINE, node(view, "c0/s2/ep0").state());
    assertSame(manager, board.service(ChassisManager.class));
  }

  @Test
  public void replacingTheManagerKeepsTheRoleTheTermAndEveryRoute() throws Exception {
    String tables = lab.dump();
    Stats before = lab.stats();
    RoleState roles = role().state();
    Class<?> oldCode = board.service(ChassisManager.class).getClass();

    board.replace(NMS, Release.locate().jar(NMS));

    assertEquals(roles.term(), settle().term());
    assertNotSame(oldCode, board.service(ChassisManager.class).getClass());
    assertEquals(roles, role().state());
    assertUndisturbed(tables, before);
  }

  @Test
  public void replacingTheElectionKeepsTheTermEveryRouteAndTheFabricsAlarms() throws Exception {
    lab.cut("c0/sw0:4");
    settle();
    List<RaisedAlarm> alarms = linkAlarms();
    assertFalse(alarms.isEmpty());
    Class<?> oldCode = role().getClass();

    replaceUnnoticed(ROLE);

    assertNotSame(oldCode, role().getClass());
    assertEquals(alarms, linkAlarms());
    lab.mend("c0/sw0:4");
  }

  @Test
  public void replacingTheMportDriverKeepsTheTermAndEveryRoute() throws Exception {
    Class<?> oldCode = board.service(Mport.class).getClass();

    replaceUnnoticed(MPORT);

    assertNotSame(oldCode, board.service(Mport.class).getClass());
  }

  /** As when an API bundle is replaced: the manager is back before the store has connected. */
  @Test
  public void aBoardPulledWhileTheManagerAndItsRecordsAreAwayIsReported() throws Exception {
    for (String bundle : List.of(NMS, RECORDS, STORE)) {
      board.bundle(bundle).stop();
    }
    lab.pull("c0/s1");
    board.bundle(RECORDS).start();
    board.bundle(NMS).start();
    settle();
    List<Event> events = board.service(Journal.class).events(Integer.MAX_VALUE);
    board.bundle(STORE).start();
    lab.insert("c0/s1");
    ChassisRecords records = board.service(ChassisRecords.class);
    Patience.await("etcd", () -> records.health().reachable());

    assertEquals(
        List.of("c0/s1"),
        events.stream().filter(e -> e.kind().equals("board-removed")).map(Event::subject).toList());
  }

  @Test
  public void aSwitchoverWaitsUntilTheManagerHasWoundUp() throws Exception {
    ChassisRole role = role();
    CompletableFuture<Void> woundUp = new CompletableFuture<>();
    CompletableFuture<Boolean> ledWhenDecided = new CompletableFuture<>();
    Subscription enlistment =
        role.enlistManager(
            decided -> {
              decided.thenRun(() -> ledWhenDecided.complete(role.tenure().isPresent()));
              return woundUp;
            });

    CompletableFuture<RoleState> moved = role.switchover();
    // The election serves requests in order, so it would have begun the switchover by now.
    role.announcePause(Duration.ZERO);
    boolean ledMeanwhile = role.tenure().isPresent();
    woundUp.complete(null);
    RoleState after = moved.get(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS);
    enlistment.close();
    lab.kill("c0/ctl1");

    assertTrue(ledMeanwhile);
    assertFalse(ledWhenDecided.getNow(true));
    assertFalse(after.leading());
  }

  /** The bundle stays away for longer than the standby bears a silence that was not announced. */
  private void replaceUnnoticed(String bundle) throws Exception {
    String tables = lab.dump();
    Stats before = lab.stats();
    RoleState roles = role().state();

    board.bundle(bundle).stop();
    long backAt = System.nanoTime() + ABSENCE.toNanos();
    board.replace(bundle, Release.locate().jar(bundle));
    ChassisRecords records = board.service(ChassisRecords.class);
    Patience.await(
        "the absence to end",
        () -> System.nanoTime() - backAt > 0 || !records.recordedTerm().equals(roles.term()));
    board.bundle(bundle).start();

    Patience.await(
        "the roles", () -> role().state().primary() != null && role().state().standby() != null);
    assertEquals(roles, role().state());
    assertEquals(roles.term(), settle().term());
    assertUndisturbed(tables, before);
  }

  private List<RaisedAlarm> linkAlarms() {
    return board.service(Journal.class).alarms().stream()
        .filter(alarm -> alarm.kind().equals("link-down"))
        .toList();
  }

  private void assertUndisturbed(String tables, Stats before) {
    Stats since = lab.stats().since(before);
    assertEquals(0, since.routeChanges());
    assertEquals(0, since.portResets());
    assertEquals(tables, lab.dump());
  }

  private ChassisRole role() {
    return board.service(ChassisRole.class);
  }

  private ChassisView settle() throws Exception {
    return board
        .service(ChassisManager.class)
        .settle()
        .get(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS);
  }

  private static SwitchView chip(ChassisView view, String name) {
    return view.switches().stream()
        .filter(s -> s.name().text().equals(name))
        .findAny()
        .orElseThrow();
  }

  private static NodeView node(ChassisView view, String name) {
    return view.nodes().stream().filter(n -> n.name().text().equals(name)).findAny().orElseThrow();
  }

  private static Path successor(String symbolicName) {
    return Path.of("target", symbolicName + "-2.jar");
  }
}
