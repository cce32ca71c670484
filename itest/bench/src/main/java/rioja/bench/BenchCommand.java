package rioja.bench;

import picocli.CommandLine.Command;
import rioja.cli.RiojaCommand;

/** {@code rioja bench}. */
@Command(
    name = "bench",
    description = "Measure Rioja against its targets, in a lab of its own where it needs one.",
    synopsisSubcommandLabel = "NAME",
    subcommands = {
      BringUpBenchmark.class,
      FootprintBenchmark.class,
      RegionBenchmark.class,
      RepairBenchmark.class,
      FailoverBenchmark.class,
      RoutingBenchmark.class,
      DirectIoBenchmark.class,
      UpgradeBenchmark.class,
      MutexBenchmark.class,
      NetworksBenchmark.class,
      GridBenchmark.class,
      SoakBenchmark.class
    },
    footer = {
      "%nExamples:",
      "  rioja bench repair --json",
      "  rioja bench failover --runs 3 --idle 10s"
    })
public final class BenchCommand extends RiojaCommand {}
