package rioja.nms.component;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.driver.cps.CpsDriver;
import rioja.driver.rxs.RxsDriver;
import rioja.driver.standard.StandardDriver;
import rioja.fabric.Term;
import rioja.fabric.nms.ChassisView;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.site.Site;
import rioja.lab.LabPlan;
import rioja.lab.Release;
import rioja.nms.Orders;
import rioja.nms.survey.Template;
import rioja.platform.BoardName;
import rioja.routing.astar.AStarEngine;

/** A rehearsal that stops early harms nothing but speed, so nothing else would notice. */
class RehearsalTest {
  @ParameterizedTest
  @ValueSource(strings = {"small", "dual-star", "mixed", "region"})
  void everyRoundGetsAsFarAsARealTakeover(String example) {
    Rehearsal rehearsal = rehearsal(example, () -> false);

    rehearsal.play();

    assertFinished(rehearsal);
  }

  @Test
  void itGivesWayToRealWorkAtOnceAndCarriesOnLater() {
    AtomicInteger asked = new AtomicInteger();
    Rehearsal rehearsal = rehearsal("dual-star", () -> asked.incrementAndGet() == 2000);

    rehearsal.play();
    assertThat(asked).hasValue(2000);
    assertThat(rehearsal.view()).isEmpty();

    rehearsal.play();
    assertFinished(rehearsal);
  }

  private static void assertFinished(Rehearsal rehearsal) {
    ChassisView view = rehearsal.view().orElseThrow();
    assertThat(view.term()).isEqualTo(new Term(4));
    assertThat(view.nodes())
        .filteredOn(node -> node.name().slot().isPresent())
        .isNotEmpty()
        .allMatch(node -> node.state() == DeviceState.ONLINE);
  }

  private static Rehearsal rehearsal(String example, BooleanSupplier realWork) {
    Site site = LabPlan.of(Release.locate().example(example)).readSite();
    String controller = site.chassis().get(0).controllers().get(0).name().text();
    Template template = Template.of(site, new BoardName(controller)).orElseThrow();
    return new Rehearsal(
        new Orders(template, 1, Set.of()),
        List.of(new StandardDriver(), new CpsDriver(), new RxsDriver()),
        Optional.of(new AStarEngine()),
        realWork);
  }
}
