package rioja.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.cli.Main;
import rioja.platform.Json;

/** The benchmarks on real labs. Times are not judged, nor the port checks that grow with them. */
class BenchCommandTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private List<Metric> metrics = List.of();

  @Test
  void aCutUplinkIsRepairedWithinItsBudget() throws IOException {
    measure("repair");

    assertThat(met()).contains("intactPairsMoved", "idleSweepChanges", "unsafeStates");
    // The optimum puts 92 pairs on each direction of every uplink.
    assertThat(value("brokenPairs")).isEqualTo(2 * 92);
    assertThat(value("routeChanges")).isPositive().isLessThan(value("transactions"));
    assertThat(value("managerTransactions")).isLessThanOrEqualTo(300);
    assertThat(value("electionTransactions")).isNotNegative();
  }

  @Test
  @Tag("long")
  void aColdChassisComesUpWithinItsBudgets() throws IOException {
    measure("bringup");

    assertThat(met()).contains("unsafeStates", "maxLinkLoad", "residentMemory");
    // Each of the 12 slot switches needs an entry for each of the 50 endpoints.
    assertThat(value("managerTransactions")).isBetween(12 * 50.0, 4100.0);
    assertThat(value("transactions")).isGreaterThan(value("managerTransactions"));
    assertThat(value("residentMemory")).isGreaterThan(20);
  }

  @Test
  @Tag("long")
  void networksOfEveryTierAreTimedAndThePlannerAcceptsMoreThanFirstFit() throws IOException {
    measure("networks --existing 2 --creations 2 --seeds 1");

    assertThat(met()).contains("unsafeStates", "torus16.refused", "torus16.faults");
    assertThat(List.of(value("few"), value("many"))).containsExactly(2.0, 20.0);
    assertThat(List.of("chassis", "region", "federation"))
        .allMatch(tier -> value(tier + ".creations") > 0);
    assertThat(value("torus16.accepted")).isStrictlyBetween(0.0, 100.0);
  }

  @Test
  @Tag("long")
  void aShortSoakKeepsTheGuaranteesAndCountsRight() throws IOException {
    measure("soak --duration 40s");

    assertThat(met()).contains("unsafeStates", "fabricFaults", "networkFaults", "jobsRight");
    assertThat(value("faults")).isGreaterThanOrEqualTo(2);
  }

  @Test
  @Tag("long")
  void noTakeoverChangesARoute() throws IOException {
    measure("failover --runs 1 --idle 2s --heartbeat 100ms --timeout 3s");

    assertThat(met())
        .containsExactly(
            "killRouteChanges",
            "killPairsMoved",
            "freezeRouteChanges",
            "freezePairsMoved",
            "falseTakeovers",
            "unsafeStates");
    assertThat(List.of(value("killMedian"), value("freezeMedian"))).allMatch(millis -> millis > 0);
    assertThat(value("timeout")).isEqualTo(3000);
  }

  @Test
  @Tag("long")
  void directIoCrossesThreeSwitchesInsideAChassisAndSixBetweenTwo() throws IOException {
    measure("directio");

    assertThat(met()).containsExactly("unsafeStates");
    assertThat(List.of(value("insideHops"), value("acrossHops"))).containsExactly(3.0, 6.0);
    assertThat(value("across256B")).isLessThan(value("inside256B"));
    // A link carries 1000 MB/s, and a packet's 256 bytes take 276.
    assertThat(value("across4MiB")).isBetween(927.0, 1000.0 * 256 / 276);
    assertThat(metrics)
        .filteredOn(metric -> metric.unit().startsWith("MB/s"))
        .hasSize(30)
        .allMatch(metric -> metric.unit().endsWith("modelled"));
  }

  @Test
  @Tag("long")
  void aRegionConvergesAndASlotCostsEtcdFarLessThanItsBringUp() throws IOException {
    measure("region --chassis 2");

    assertThat(met()).containsExactly("unjoinedPairs", "unsafeStates");
    assertThat(value("slotPullEtcdKeys")).isPositive().isLessThan(value("bringUpEtcdKeys") / 3);
    assertThat(value("fibreCutRouteChanges")).isPositive();
    assertThat(value("cnmsLiveHeap")).isPositive().isLessThan(value("cnmsResidentMemory"));
  }

  @Test
  @Tag("long")
  void everyMutexProviderKeepsExclusionOverRealSockets(@TempDir Path folder) throws IOException {
    Path plot = folder.resolve("mutex.svg");
    measure("mutex --intervals 10 --entries 20 --round 300ms --plot " + plot);

    assertThat(met()).contains("exclusionViolations");
    for (String provider : MutexTrial.PROVIDERS) {
      assertThat(value(provider + ".10ms.messages")).isPositive();
      assertThat(value(provider + ".10ms.response")).isPositive();
    }
    assertThat(value("token.handOvers")).isPositive();
    assertThat(plot).content().contains("<polyline");
  }

  @Test
  @Tag("long")
  void theGridCountsAlikeOnAnyNumberOfWorkersAndOutlastsTheirLoss() throws IOException {
    measure("grid --length 2s --runs 1");

    assertThat(met())
        .contains(
            "cores.wrongCounts", "limited.wrongCounts", "speeds.wrongCounts", "small.wrongCounts");
    assertThat(List.of("cores.speedUp", "limited.6.speedUp", "faults.killRecovery", "small.jobs"))
        .allMatch(name -> value(name) > 0);
    assertThat(metrics)
        .filteredOn(metric -> metric.name().endsWith(".speedUp"))
        .extracting(metric -> metric.unit().endsWith("rate-limited"))
        .containsExactly(false, true, true, true, true, true, true);
  }

  @Test
  void u3_swapsUnderLoadLeaveNoClassLoaderBehind() throws IOException {
    measure("upgrade --swaps 6");

    assertThat(met()).contains("classLoaders", "routeChanges", "takeovers");
    assertThat(value("pauseMedian")).isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "upgrade --swaps 1, --swaps is 4 to",
    "mutex --intervals 0, --intervals are 1 to",
    "mutex --entries 0, --entries is 1 to",
    "mutex --round 1ms, --round is 100ms to",
    "mutex --plot no-such-folder/mutex.svg, --plot cannot write",
    "grid --length 10ms, --length is 1s to",
    "grid --runs 0, --runs is 1 to",
    "grid --only everything, everything",
    "'', name a command",
    "speed, speed",
    "repair --cut c0/sw0:14, not a slot uplink",
    "repair --cut c0/s3/sw:4, not a slot uplink",
    "bringup --peers no-such-folder, has no opensm/",
    "region --chassis 65, from 2 to 64",
    "region --chassis c0, from 2 to 64",
    "failover --runs 0, --runs is 1 to",
    "failover --idle soon, not a time",
    "failover --heartbeat 0ms, at least 1ms",
    "failover --heartbeat 50ms --timeout 100ms, three times",
    "networks --existing 0, from 1 to 300",
    "networks --only speeds, speeds",
    "failover --timeout 2m, at most 1m"
  })
  void badInputIsRefusedWithItsCause(String arguments, String cause) {
    assertThat(run(arguments)).isEqualTo(2);
    assertThat(err.toString()).contains(cause);
  }

  private int run(String arguments) {
    return Main.run(List.of(("bench " + arguments).split(" ")), Map.of(), out, err);
  }

  private void measure(String arguments) throws IOException {
    assertThat(run(arguments + " --json")).as(err::toString).isZero();
    metrics = Json.newMapper().readValue(out.toByteArray(), Benchmark.Report.class).metrics();
  }

  private List<String> met() {
    return metrics.stream().filter(m -> Boolean.TRUE.equals(m.met())).map(Metric::name).toList();
  }

  private double value(String name) {
    return metrics.stream()
        .filter(m -> m.name().equals(name))
        .findAny()
        .orElseThrow()
        .value()
        .doubleValue();
  }
}
