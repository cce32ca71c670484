package rioja.simulation;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;
import rioja.cli.RiojaCommand;
import rioja.platform.RefusedException;
import rioja.simulation.grid.GridSimulation;
import rioja.simulation.network.NetworkSimulation;
import rioja.simulation.region.RegionSimulation;

/** {@code rioja simulate}. */
@Command(
    name = "simulate",
    description = "Run the real election and manager through random faults, on a simulated clock.")
public final class SimulateCommand extends RiojaCommand {
  private static final int MOST_SEEDS = 10_000_000;

  /** The JSON of one seed's run. */
  record Replay(long seed, @Nullable String violation, String story) {}

  @Option(names = "--seeds", paramLabel = "N", description = "How many to run. Default: 100.")
  private int seeds = 100;

  @Option(names = "--first", paramLabel = "SEED", description = "The first of them. Default: 0.")
  private int first;

  @Option(
      names = "--replay",
      paramLabel = "SEED",
      description = "Run just this seed, and print its site, faults and events.")
  private @Nullable Long replay;

  @Option(
      names = "--bug",
      paramLabel = "BUG",
      converter = BugName.class,
      description =
          "Plant a bug that must be found: no-lockout or no-return-route, or with --regions"
              + " early-additions, or with --networks no-screens, no-pins or no-decision, or with --grid unfenced-parts.")
  private Bug bug = Bug.NONE;

  @Option(names = "--regions", description = "Simulate regions of several chassis under a CNMS.")
  private boolean regions;

  @Option(names = "--networks", description = "Simulate logical networks in one to three regions.")
  private boolean networks;

  @Option(names = "--grid", description = "Simulate jobs on the grid of one to three regions.")
  private boolean grid;

  @Override
  public Integer call() {
    requireFittingOptions();
    boolean sound = replay == null ? runMany() : replay(replay);
    return sound ? DONE : FAILED;
  }

  private void requireFittingOptions() {
    if (Stream.of(regions, networks, grid).filter(chosen -> chosen).count() > 1) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT, "choose one of --regions, --networks and --grid");
    }
    if (bug != Bug.NONE && !bugs().contains(bug)) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT,
          "this simulation has no bug %s, only %s; see --help"
              .formatted(BugName.of(bug), BugName.of(bugs())));
    }
  }

  private Collection<Bug> bugs() {
    if (networks) {
      return NetworkSimulation.BUGS;
    }
    if (grid) {
      return List.of(Bug.UNFENCED_PARTS);
    }
    return regions ? List.of(Bug.EARLY_ADDITIONS) : List.of(Bug.NO_LOCKOUT, Bug.NO_RETURN_ROUTE);
  }

  private boolean runMany() {
    if (seeds < 1 || seeds > MOST_SEEDS) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT, "--seeds must be from 1 to " + MOST_SEEDS);
    }
    Campaign campaign = Campaign.run(first, seeds, this::runOf);
    session()
        .print(
            campaign,
            () ->
                campaign.violations().stream()
                        .map(failure -> "Seed %d, %s%n".formatted(failure.seed(), failure.cause()))
                        .collect(Collectors.joining())
                    + "%d seeds, %d faults, %d violations."
                        .formatted(seeds, campaign.faults(), campaign.violations().size()));
    return campaign.violations().isEmpty();
  }

  private boolean replay(long seed) {
    Run simulation = runOf(seed);
    String violation = simulation.run().orElse(null);
    String verdict = violation == null ? "No violation." : "Violation " + violation;
    session()
        .print(
            new Replay(seed, violation, simulation.story()),
            () -> simulation.story() + "\n" + verdict);
    return violation == null;
  }

  private Run runOf(long seed) {
    if (networks) {
      return new NetworkSimulation(seed, bug);
    }
    if (grid) {
      return new GridSimulation(seed, bug == Bug.UNFENCED_PARTS);
    }
    return regions
        ? new RegionSimulation(seed, bug == Bug.EARLY_ADDITIONS)
        : new Simulation(seed, bug::plant);
  }

  static final class BugName implements ITypeConverter<Bug> {
    @Override
    public Bug convert(String name) {
      List<Bug> all = Stream.of(Bug.values()).filter(each -> each != Bug.NONE).toList();
      return all.stream()
          .filter(each -> of(each).equals(name))
          .findFirst()
          .orElseThrow(() -> new TypeConversionException("expected one of " + of(all)));
    }

    static String of(Bug bug) {
      return bug.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static String of(Collection<Bug> bugs) {
      return bugs.stream().sorted().map(BugName::of).collect(Collectors.joining(", "));
    }
  }
}
