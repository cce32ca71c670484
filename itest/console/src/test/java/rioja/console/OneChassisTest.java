package rioja.console;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.console.Browser.eventually;
import static rioja.console.Browser.onMap;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import rioja.client.Https;
import rioja.fabric.LinkMode;
import rioja.fabric.nms.RouteTrace;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.Release;
import rioja.lab.host.Directories;
import rioja.lab.host.Patience;
import rioja.packaging.Archives;

/** The console on a real lab: one dual star, and two workers. */
@Tag("long")
class OneChassisTest extends InABrowser {
  private static final String MARKUP = "<img src=x onerror=alert(1)> & \"é\"";
  private static final String FROM = "c0/s0/ep0";
  private static final String TO = "c0/s7/ep2";

  @TempDir static Path home;

  private static Lab lab;

  @BeforeAll
  static void startTheLab() throws IOException {
    String site =
        Files.readString(Release.locate().example("dual-star"))
            .replace("ep0..3: 0 ", "ep0..3: {id: 0, label: '" + MARKUP + "'} ");
    LabPlan plan = LabPlan.of("site.yaml", site).withWorkers(2);
    lab = Lab.up(home, plan.with("rioja.agency.percent=10").with("rioja.updater.steadyMillis=0"));
  }

  /** JUnit would warn of each link that leads from a board's depot to the release. */
  @AfterAll
  static void endTheLab() throws IOException {
    Lab.down(home);
    Directories.delete(home);
  }

  @BeforeEach
  void logInOnTheCnms() {
    browser.logIn(url(cnms()), lab.context().login().token());
  }

  @Test
  void onlyAValidTokenGetsInAndOnlyWhileItIsValid() throws IOException {
    String token = rioja(lab, "user add night --role viewer");
    browser.press("Log out");
    browser.enterToken("wrong");
    browser.awaitText("[role=alert]", "the token is unknown");
    browser.screenshot("1-login");

    browser.enterToken(" " + token + " ");
    browser.awaitText("header", "night (viewer)");
    browser.goTo("upgrades");
    browser.awaitText("#upload", "This needs the role admin");

    rioja(lab, "user remove night");
    browser.awaitText("[role=alert]", "revoked");
    assertThat(browser.count("nav")).isZero();
  }

  @Test
  void theMapShowsAPulledBoardAndBadLinksWithNoReload() throws IOException {
    browser.awaitOnMap("c0/s3", "quad board, online");
    browser.awaitOnMap(lab.client().status().chassis().get(0).primary().text(), "primary");

    lab.pull("c0/s3");
    lab.cut("c0/sw0:5");
    lab.degrade("c0/sw1:9", new LinkMode(1, 5));

    browser.awaitOnMap("c0/s3", "empty");
    browser.awaitOnMap("c0/s3/ep2", "absent");
    browser.awaitOnMap("c0/s5/sw:4 c0/sw0:5", "down");
    browser.awaitOnMap("c0/s9/sw:5 c0/sw1:9", "degraded, 1x 5 Gbaud");
    assertThat(browser.text("#canvas .mark.down text")).isEqualTo("✕");
    browser.click(onMap("c0/sw1"));
    browser.awaitText("#details", "Switch c0/sw1", "degraded");
    browser.screenshot("1-map-faults");
    browser.goTo("alarms");
    browser.awaitText("#alarms", "link-degraded");
    browser.awaitText("#events", "board-removed");
    browser.screenshot("1-alarms");
    browser.fill("words", "BOARD-REMOVED");
    eventually(() -> assertThat(browser.text("#events")).doesNotContain("link-"));
    browser.click("#events a[href='#map/c0/s3']");
    browser.awaitText("#details", "Slot c0/s3", "empty");

    lab.insert("c0/s3");
    lab.mend("c0/sw0:5");
    lab.retrain("c0/sw1:9");

    browser.awaitOnMap("c0/s3", "quad board, online");
    eventually(() -> assertThat(browser.ids(".wire.faulty")).isEmpty());
    assertThat(browser.wasReloaded()).isFalse();
  }

  @Test
  void twoChosenEndpointsGetTheirRouteWhichFollowsARepair() throws IOException {
    browser.click(onMap(FROM));
    browser.click(onMap(TO));
    eventually(OneChassisTest::assertTheTracedRouteIsDrawn);
    browser.screenshot("1-map-route");

    RouteTrace.Hop first = lab.client().chassis().trace(FROM, TO).hops().get(0);
    String uplink = first.at().port(first.out()).toString();
    lab.cut(uplink);
    lab.client().settle(Patience.LIMIT);

    eventually(OneChassisTest::assertTheTracedRouteIsDrawn);
    assertThat(browser.ids(".wire.on-route")).noneMatch(link -> link.contains(uplink));
    lab.mend(uplink);
  }

  @Test
  void theKeyboardAloneTracesARoute() {
    eventually(
        () -> {
          browser.type(Keys.TAB);
          assertThat(browser.focused()).startsWith("Chassis c0");
        });

    browser.type(Keys.DOWN, Keys.DOWN);
    assertThat(browser.focused()).startsWith("Slot c0/s0");
    browser.type(Keys.DOWN, Keys.ENTER, Keys.RIGHT, Keys.RIGHT, Keys.DOWN, Keys.ENTER);

    browser.awaitText("#trace", "It arrives", "c0/s0/sw in 0", "c0/s1/sw");
    assertThat(browser.focused()).startsWith("Endpoint c0/s1/ep1");
    browser.type(Keys.ESCAPE);
    eventually(() -> assertThat(browser.ids(".on-route")).isEmpty());
  }

  @Test
  void theRingOfOneRegionHasOneStop() throws IOException {
    browser.goTo("ring");
    browser.awaitText("#federation", "Epoch");
    assertThat(browser.count(".stop")).isOne();
    browser.screenshot("1-ring");
  }

  @Test
  void usersTextStaysText() {
    browser.click(onMap(FROM));
    browser.awaitText("#details", MARKUP);
    browser.awaitOnMap(FROM, MARKUP);

    browser.fill("to", "<b>&from=1#");
    browser.press("Trace");

    browser.awaitText("#trace", "the site has no node <b>&from=1#");
    assertThat(browser.count("img, b")).isZero();
  }

  @Test
  void aNetworkIsCheckedBuiltShownOnTheMapAndDeleted() throws IOException {
    browser.goTo("networks");
    browser.fill("name", "video");
    browser.fill("members", FROM + ", " + TO);
    browser.fill("bandwidth", "9Gbps");
    browser.press("Build");
    browser.awaitText("#new-network .bad", FROM);
    browser.fill("bandwidth", "6Gbps");
    browser.press("Check");
    browser.awaitText("#new-network .good", "would fit");
    assertThat(lab.client().networks().list()).isEmpty();

    browser.press("Build");
    browser.click("a[href='#networks/video']");
    browser.awaitText("#network", "6 Gbps from and to each member");
    browser.awaitText("#reserved", "75%");
    browser.screenshot("1-networks");
    browser.goTo("map");
    browser.awaitOnMap("c0/s0/ep0:0 c0/s0/sw:0", "75% reserved");
    browser.screenshot("1-map-reserved");

    browser.goTo("networks");
    browser.pressAndAgree("Delete");
    browser.awaitText("#networks", "No networks");
    assertThat(lab.client().networks().list()).isEmpty();
  }

  @Test
  void aJobShowsItsPartsAndItsMigrationAndCanBeCancelled() throws IOException {
    submitPrimes("50000000000001", "1e14");
    browser.awaitText("#job", "of 50,000,000,000,000 units", "w0", "w1", "running");
    assertThat(browser.count(".strip svg[x='0%']")).isOne();

    rioja(lab, "agency drain w0");
    browser.awaitText("#agencies", "drained");
    rioja(lab, "agency resume w0");
    browser.awaitText("#job", "w0 → w", ": drained");
    browser.screenshot("1-jobs");

    browser.pressAndAgree("Cancel");
    browser.awaitText("#job", "cancelled");
  }

  @Test
  void itOutlivesTheCnmsWhoseBoardServedThePageAndThenRunsAJob() throws IOException {
    String dead = cnms();
    String other = dead.endsWith("0") ? "c0/ctl1" : "c0/ctl0";
    browser.awaitText("#source", "from " + dead, "CNMS " + dead);

    lab.kill(dead);
    try {
      browser.awaitText("#source", "from " + other, "CNMS " + other);
      browser.awaitOnMap(other, "primary");
      submitPrimes("1", "1e8");
      browser.awaitText("#result", "5761455");
      browser.screenshot("1-jobs-done");
      assertThat(browser.wasReloaded()).isFalse();
    } finally {
      restore(dead);
    }
  }

  @Test
  void itSaysSoWhileNoBoardAnswersAndKeepsWhatItHad() throws IOException {
    List<String> controllers = List.of("c0/ctl0", "c0/ctl1");
    controllers.forEach(lab::freeze);
    try {
      browser.awaitText("#freshness", "stale");
      browser.awaitText("#stale", "as of", "does not answer");
      browser.awaitOnMap("c0/s3", "online");
      browser.screenshot("1-map-stale");
    } finally {
      controllers.forEach(lab::thaw);
    }
    browser.awaitLive();
    restore("c0/ctl0");
  }

  @Test
  void aReleaseIsUploadedPlannedRolledOutAndUndoneThoughItReplacesTheConsole() throws IOException {
    Path bundle =
        Archives.restamp(
            Release.locate().jar("rioja.console"), "2.0.0", home.resolve("console.jar"));
    Path archive = home.resolve("release.jar");
    rioja(lab, "release build --version 2.0.0 --add", bundle, "--out", archive);
    browser.goTo("upgrades");
    browser.fill("archive", bundle);
    browser.press("Upload and plan");
    browser.awaitText("#upload .bad", "✕");

    browser.fill("archive", archive);
    browser.press("Upload and plan");
    browser.awaitText("#plan", "c0/ctl0, c0/ctl1", "replace rioja.console");
    browser.fill("soak", 0);
    browser.screenshot("1-upgrades-plan");
    browser.pressAndAgree("Apply");
    browser.awaitText("#rollout", "4 of 4 are done");
    assertThat(versions()).containsOnly("2.0.0");
    browser.screenshot("1-upgrades");

    browser.pressAndAgree("Undo");
    browser.awaitText("#rollout", "an undo", "4 of 4 are done");
    assertThat(versions()).doesNotContain("2.0.0");
  }

  @Test
  void aBoardServesOnlyTheConsolesFilesAndThoseUnderAStrictPolicy() throws IOException {
    assertThat(get("/console/").getHeaderField("Content-Security-Policy"))
        .contains("default-src 'none'", "script-src 'self';")
        .doesNotContain("unsafe");
    for (String path :
        List.of(
            "/console/nothing.js",
            "/console/map/",
            "/META-INF/MANIFEST.MF",
            "/console/../rioja/console/ConsoleServlet.class")) {
      assertThat(get(path).getResponseCode()).as(path).isEqualTo(404);
    }

    rioja(lab, "feature remove console", cnms());
    eventually(() -> assertThat(get("/console/").getResponseCode()).isEqualTo(404));
    rioja(lab, "feature add console", cnms());
    eventually(() -> assertThat(get("/console/").getResponseCode()).isEqualTo(200));
  }

  private static void assertTheTracedRouteIsDrawn() {
    List<RouteTrace.Hop> hops = lab.client().chassis().trace(FROM, TO).hops();
    List<String> drawn = browser.ids(".wire.on-route");
    assertThat(drawn).hasSize(hops.size() + 1);
    assertThat(drawn.stream().flatMap(link -> Stream.of(link.split(" "))))
        .containsAll(hops.stream().map(hop -> hop.at() + ":" + hop.out()).toList())
        .contains(FROM + ":0", TO + ":0");
  }

  private static void submitPrimes(String from, String to) {
    browser.goTo("jobs");
    browser.click("option[value=primes]");
    browser.fill("argument", "from", "to");
    browser.fill("value", from, to);
    browser.press("Submit");
  }

  private static void restore(String controller) {
    lab.start(controller);
    Patience.await("a standby", () -> lab.client().status().chassis().get(0).standby() != null);
    lab.client().settle(Patience.LIMIT);
  }

  private static List<String> versions() {
    return lab.client().upgrades().status().boards().stream()
        .map(report -> report.release().version())
        .toList();
  }

  private static HttpURLConnection get(String path) throws IOException {
    return Https.toBoards(lab.context().login().ca()).open(URI.create(url(cnms()) + path));
  }

  private static String cnms() {
    Patience.await("a CNMS", () -> lab.client().status().cnms() != null);
    return lab.client().status().cnms().text();
  }

  private static String url(String board) {
    return lab.process(board).url();
  }
}
