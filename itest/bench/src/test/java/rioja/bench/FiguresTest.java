package rioja.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import rioja.fabric.nms.Transactions;
import rioja.platform.Json;
import rioja.twin.Stats;

class FiguresTest {
  @Test
  void aTargetIsMetUpToItsValueAndNoFurther() {
    assertThat(Metric.of("n", 300, "x").atMost(300).met()).isTrue();
    assertThat(Metric.of("n", 301, "x").atMost(300).met()).isFalse();
  }

  @Test
  void aLowerBoundIsMetDownToItsValueAndNoFurther() {
    assertThat(Metric.fine("n", 1.8, "x").atLeast(1.8).met()).isTrue();
    assertThat(Metric.fine("n", 1.79, "x").atLeast(1.8).met()).isFalse();
  }

  @Test
  void everyKeyIsInTheJsonAndCountsStayWhole() throws Exception {
    List<Metric> metrics =
        List.of(Metric.of("a", 3900, "x").beside(8315).atMost(4100), Metric.of("b", 1.26, "ms"));

    assertThat(Json.newMapper().writeValueAsString(new Benchmark.Report(metrics)))
        .isEqualTo(
            """
            {"metrics":[{"name":"a","value":3900,"unit":"x","peer":8315,"target":4100,"met":true},\
            {"name":"b","value":1.3,"unit":"ms","peer":null,"target":null,"met":null}]}""");
  }

  @Test
  void whatNoManagerCountedIsChargedToTheBudget() {
    Tally earlier = new Tally(new Stats(1000, 0, 0, 0), new Transactions(500, 200, 290));
    Tally spent =
        new Tally(new Stats(1900, 0, 0, 0), new Transactions(700, 500, 640)).since(earlier);

    assertThat(spent.budgeted().value()).isEqualTo("250");
    assertThat(spent.breakdown())
        .extracting(metric -> metric.value().intValue())
        .containsExactly(200, 50, 300, 350, 900);
  }

  @Test
  void theTargetOfAFailoverIsThePeersMedian() {
    List<Drill.HotPlug> ours =
        Stream.of(900, 100, 300, 200).map(ms -> new Drill.HotPlug(ms, 1)).toList();
    List<OpenSm.Handover> theirs =
        Stream.of(2.0, 0.125, 0.24).map(s -> new OpenSm.Handover(s, 2)).toList();

    assertThat(new Takeovers(Drill.Fault.KILL, ours, 0).metrics(theirs))
        .containsExactly(
            Metric.of("killMedian", 250, "ms").beside(240).atMost(240),
            Metric.of("killMin", 100, "ms").beside(125),
            Metric.of("killMax", 900, "ms").beside(2000),
            Metric.of("killRouteChanges", 0, "entries").beside(6).atMost(0),
            Metric.of("killPairsMoved", 4, "pairs").atMost(0));
  }

  @Test
  void withoutAPeerNoTimeClaimsToMeetATarget() {
    Takeovers alone = new Takeovers(Drill.Fault.FREEZE, List.of(new Drill.HotPlug(100, 0)), 0);

    assertThat(alone.metrics(List.of())).contains(Metric.of("freezeMedian", 100, "ms"));
  }
}
