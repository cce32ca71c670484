package rioja.cli.coordination;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.client.FederationClient;
import rioja.cluster.region.RegionName;
import rioja.coordination.federation.FederationState;
import rioja.http.documents.Problem.Kind;

/** The subcommands of {@code region} that show and change a federation's members. */
public final class MemberCommands {
  private MemberCommands() {}

  @Command(name = "list", description = "List the regions that share locks with this one.")
  public static final class Show extends RiojaCommand {
    @Override
    public Integer call() {
      FederationState state = session().client().federation().state();
      session().print(state, () -> FederationText.whole(state));
      return DONE;
    }
  }

  @Command(
      name = "join",
      description = "Join this region to another's federation. It needs an admin of each.",
      footer = {"%nExample:", "  rioja --region r1 region join r0"})
  public static final class Join extends RiojaCommand {
    @Parameters(
        paramLabel = "HOST",
        description = "Another region of the current context, or else a saved context.")
    private String host = "";

    @Override
    public Integer call() {
      FederationClient newcomer = session().client().federation();
      FederationState state = newcomer.join(session().connection().elsewhere(host).federation());
      session().print(state, () -> FederationText.members(state));
      return DONE;
    }
  }

  @Command(
      name = "remove",
      description = "Remove a member. It refuses locks until it joins again or goes alone.")
  public static final class Remove extends RiojaCommand {
    @Parameters(paramLabel = "NAME", description = "The region.")
    private @Nullable RegionName name;

    @Override
    public Integer call() {
      FederationState state = session().client().federation().remove(Objects.requireNonNull(name));
      session().print(state, () -> name + " is removed. " + FederationText.members(state));
      return DONE;
    }
  }

  @Command(
      name = "go-alone",
      description = "Leave a federation whose majority is lost, and grant locks alone.")
  public static final class GoAlone extends RiojaCommand {
    @Option(names = "--force", description = "Vouch that the other regions are down.")
    private boolean force;

    @Override
    public Integer call() {
      if (!force) {
        throw Kind.BAD_INPUT.because(
            "going alone does not ask the other regions. If they are only cut off and go on, a lock"
                + " can be held here and there at once, and fencing numbers will not tell which"
                + " holder is right. Make sure that they are down, then give --force");
      }
      FederationState state = session().client().federation().goAlone();
      session().print(state, () -> state.region() + " is now a federation of one.");
      return DONE;
    }
  }
}
