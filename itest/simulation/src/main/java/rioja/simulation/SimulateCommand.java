package rioja.simulation;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;
import rioja.cli.RiojaCommand;
import rioja.platform.RefusedException;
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
              + " early-additions, or with --networks no-screens, no-pins or no-decision.")
  private Bug bug = Bug.NONE;

  @Option(names = "--regions", description = "Simulate regions of several chassis under a CNMS.")
  private boolean regions;

  @Option(names = "--networks", description = "Simulate logical networks in one to three regions.")
  private boolean networks;

  @Override
  public Integer call() {
    requireFittingOptions();
    boolean sound = replay == null ? runMany() : replay(replay);
    return sound ? DONE : FAILED;
  }

  private void requireFittingOptions() {
    if (regions && networks) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT, "choose either --regions or --networks");
    }
    if (bug != Bug.NONE && regions != (bug == Bug.EARLY_ADDITIONS)) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT,
          "the bug early-additions needs --regions, and no other goes with it");
    }
    if (bug != Bug.NONE && networks != NetworkSimulation.BUGS.contains(bug)) {
      throw new RefusedException(
          RefusedException.Reason.BAD_INPUT,
          "the bugs no-screens, no-pins and no-decision need --networks, and no other goes with it");
    }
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
    return regions
        ? new RegionSimulation(seed, bug == Bug.EARLY_ADDITIONS)
        : new Simulation(seed, bug::plant);
  }

  static final class BugName implements ITypeConverter<Bug> {
    @Override
    public Bug convert(String name) {
      return switch (name) {
        case "no-lockout" -> Bug.NO_LOCKOUT;
        case "no-return-route" -> Bug.NO_RETURN_ROUTE;
        case "early-additions" -> Bug.EARLY_ADDITIONS;
        case "no-screens" -> Bug.NO_SCREENS;
        case "no-pins" -> Bug.NO_PINS;
        case "no-decision" -> Bug.NO_DECISION;
        default ->
            throw new TypeConversionException(
                "expected no-lockout, no-return-route, early-additions, no-screens, no-pins or no-decision");
      };
    }
  }
}
