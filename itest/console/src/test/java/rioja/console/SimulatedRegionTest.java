package rioja.console;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.console.Browser.eventually;
import static rioja.console.Browser.onMap;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.lab.Release;
import rioja.simulation.Controller;

/** The map of regions that a {@link SimulatedBoard} serves. */
@Tag("long")
class SimulatedRegionTest extends InABrowser {
  private static final int SIDE = 8;
  private static final int CHASSIS = SIDE * SIDE;
  private static final String FROM = "c9/s0/ep0";
  private static final String TO = "c45/s7/ep2";

  @Test
  void sixtyFourChassisStayFoldedUntilOneIsWanted() throws IOException {
    try (SimulatedBoard board = new SimulatedBoard(torus())) {
      browser.logIn(board.url(), "any");
      eventually(() -> assertThat(browser.count(".pip.fitted")).isEqualTo(12 * CHASSIS));
      assertThat(browser.count("#canvas .folded")).isEqualTo(CHASSIS);
      assertThat(browser.count("#canvas .fibre")).isEqualTo(2 * CHASSIS);
      int viewsRead = board.viewsRead();

      board.after(rig -> rig.twin().pull("c20/s3"));
      eventually(() -> assertThat(browser.count(onMap("c20") + " .pip.vacant")).isOne());
      assertThat(board.viewsRead() - viewsRead)
          .as("only what has changed is read")
          .isLessThan(CHASSIS / 2);

      board.after(rig -> rig.twin().cut("c30/sw1:15"));
      board.after(rig -> rig.crew("c50").controllers().forEach(Controller::kill));
      browser.awaitOnMap("c30/sw1:15 c38/sw1:16", "down");
      browser.awaitOnMap("c50", "no primary", "stale");
      browser.awaitText("#stale", "c50");
      traceAcross(board);
      browser.screenshot("64-map");

      browser.click(onMap("c20"));
      browser.awaitOnMap("c20/s3", "empty");
      browser.screenshot("64-map-unfolded");
      browser.click(onMap("fold c20"));
      browser.awaitOnMap("c20", "folded");
      browser.click("nav a[href='#alarms']");
      browser.awaitText("#events", "charter-changed");
      browser.screenshot("64-alarms");
      browser.click("option[value=c20]");
      browser.awaitText("#events", "board-removed");

      shoot("networks", "#networks", "No networks");
      shoot("jobs", "#agencies", "No board has");
      shoot("upgrades", "#boards", "c63/ctl0");
      shoot("ring", "#locks", "No lock has");
    }
  }

  @Test
  void everyDeviceAndLinkOfAnIrregularChassisIsDrawn() throws IOException {
    try (SimulatedBoard board = new SimulatedBoard(example("mixed"))) {
      browser.logIn(board.url(), "any");
      browser.awaitOnMap("c0/fpga", "Digitiser (±2 V, 0.4 µs)");
      assertThat(browser.ids(".bar")).containsExactly("c0/sw0", "c0/sw1", "c0/sw2");
      assertThat(browser.ids(".endpoint")).hasSize(10);
      assertThat(browser.ids(".wire.up")).hasSize(17);
      browser.screenshot("1-map-mixed");
    }
  }

  @Test
  void twoChassisStartUnfoldedWithTheirFibres() throws IOException {
    try (SimulatedBoard board = new SimulatedBoard(example("region"))) {
      board.after(rig -> rig.twin().pull("c0/s3"));
      board.after(rig -> rig.twin().cut("c1/sw0:9"));
      browser.logIn(board.url(), "any");
      browser.click(onMap("c0/s1/ep1"));
      browser.click(onMap("c1/s7/ep2"));
      eventually(() -> assertThat(browser.ids(".fibre.on-route")).hasSize(1));
      assertThat(browser.ids(".fibre")).hasSize(2);
      browser.screenshot("2-map");
    }
  }

  private static void shoot(String page, String selector, String words) throws IOException {
    browser.click("nav a[href='#" + page + "']");
    browser.awaitText(selector, words);
    browser.screenshot("64-" + page);
  }

  private static void traceAcross(SimulatedBoard board) {
    board.addRoute(FROM, TO);
    browser.fill("from", FROM);
    browser.fill("to", TO);
    browser.press("Trace");
    browser.awaitText("#trace", "It arrives");
    List<String> passed =
        board.trace(FROM, TO).hops().stream()
            .map(hop -> hop.at().chassis().text())
            .distinct()
            .toList();
    assertThat(browser.ids(".folded.on-route")).containsExactlyInAnyOrderElementsOf(passed);
    assertThat(browser.ids(".fibre.on-route")).hasSize(passed.size() - 1);
  }

  /** Dual stars, whose rows are rings on one plane and whose columns are rings on the other. */
  private static String torus() throws IOException {
    String pair = example("region").replace("routing: all-pairs", "routing: on-demand");
    StringBuilder site = new StringBuilder(pair.substring(0, pair.indexOf("\nchassis:")));
    site.append(
        "\nchassis:\n  c0..%d: {template: dual-star, number: 1}\nfibres:\n".formatted(CHASSIS - 1));
    for (int c = 0; c < CHASSIS; c++) {
      site.append("  - [c%d/sw0:15, c%d/sw0:16]\n".formatted(c, c - c % SIDE + (c + 1) % SIDE));
      site.append("  - [c%d/sw1:15, c%d/sw1:16]\n".formatted(c, (c + SIDE) % CHASSIS));
    }
    return site.toString();
  }

  private static String example(String name) throws IOException {
    return Files.readString(Release.locate().example(name));
  }
}
