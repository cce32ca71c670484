package rioja.cli.network;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.client.NetworkClient;
import rioja.client.RiojaClient;
import rioja.cluster.network.NetworkState;
import rioja.fabric.ChassisName;
import rioja.fabric.network.Bandwidth;
import rioja.fabric.network.NetworkName;
import rioja.http.documents.NetworkEdit;
import rioja.http.documents.NetworkRequest;
import rioja.http.documents.Problem.Kind;

@Command(
    name = "network",
    description = "Reserve bandwidth among endpoints, within or across regions.",
    subcommands = {
      NetworkCommand.Create.class,
      NetworkCommand.Listing.class,
      NetworkCommand.Show.class,
      NetworkCommand.Update.class,
      NetworkCommand.Delete.class
    },
    footer = {
      "%nExamples:",
      "  rioja network create video --members c0/s0/ep0,c1/s3 --bandwidth 2Gbps",
      "  rioja network update video --bandwidth 3Gbps --dry-run"
    })
public final class NetworkCommand extends RiojaCommand {
  private static final String MEMBERS =
      "Endpoints by name or ID. A slot or a chassis stands for its endpoints, but no controller.";
  private static final String BANDWIDTH =
      "What each member may send to all the others together, and receive. Such as 2Gbps.";
  private static final String PRIORITY =
      "0 to 100. After a failure, higher ones are rerouted first.";
  private static final String ISOLATED = "Keep members and outsiders from reaching one another.";

  private abstract static class Named extends RiojaCommand {
    @Parameters(paramLabel = "NAME", description = "The network.")
    NetworkName name = new NetworkName("none");
  }

  private abstract static class Change extends Named {
    @Option(
        names = "--dry-run",
        description = "Show the result or the refusal, and change nothing.")
    boolean dryRun;

    abstract NetworkState make(NetworkClient networks);

    /** What was done, such as "created". */
    abstract String participle();

    @Override
    public final Integer call() {
      NetworkState network = make(session().client().networks());
      session().print(network, () -> describe(network));
      return DONE;
    }

    private String describe(NetworkState network) {
      return dryRun
          ? "%s\n\nThis was a dry run: %s can be %s, and nothing has changed."
              .formatted(NetworkText.full(network), name, participle())
          : outcome(network);
    }

    String outcome(NetworkState network) {
      return "The network %s was %s: %s".formatted(name, participle(), NetworkText.brief(network));
    }
  }

  @Command(name = "create", description = "Build a network, whole or not at all.")
  static final class Create extends Change {
    @Option(
        names = "--members",
        required = true,
        split = ",",
        paramLabel = "NODE",
        description = MEMBERS)
    private List<String> members = new ArrayList<>();

    @Option(names = "--bandwidth", required = true, paramLabel = "RATE", description = BANDWIDTH)
    private Bandwidth bandwidth = Bandwidth.NONE;

    @Option(names = "--priority", paramLabel = "N", description = PRIORITY + " Default: 50.")
    private @Nullable Integer priority;

    @Option(names = "--isolated", description = ISOLATED)
    private boolean isolated;

    @Override
    NetworkState make(NetworkClient networks) {
      return networks.create(
          new NetworkRequest(name.text(), members, bandwidth.toString(), priority, isolated),
          dryRun);
    }

    @Override
    String participle() {
      return "created";
    }
  }

  @Command(name = "update", description = "Change what the options give, and keep the rest.")
  static final class Update extends Change {
    @Option(
        names = "--members",
        split = ",",
        paramLabel = "NODE",
        description = "The whole new list. " + MEMBERS)
    private @Nullable List<String> members;

    @Option(names = "--bandwidth", paramLabel = "RATE", description = BANDWIDTH)
    private @Nullable Bandwidth bandwidth;

    @Option(names = "--priority", paramLabel = "N", description = PRIORITY)
    private @Nullable Integer priority;

    @Option(names = "--isolated", negatable = true, description = ISOLATED)
    private @Nullable Boolean isolated;

    @Override
    NetworkState make(NetworkClient networks) {
      String rate = bandwidth == null ? null : bandwidth.toString();
      return networks.update(name, new NetworkEdit(members, rate, priority, isolated), dryRun);
    }

    @Override
    String participle() {
      return "updated";
    }
  }

  @Command(name = "delete", description = "Delete a network, and free what it reserves.")
  static final class Delete extends Change {
    @Override
    NetworkState make(NetworkClient networks) {
      return networks.delete(name, dryRun);
    }

    @Override
    String participle() {
      return "deleted";
    }

    @Override
    String outcome(NetworkState network) {
      return "The network %s was deleted.".formatted(name);
    }
  }

  @Command(name = "show", description = "Show a network, and what it reserves on each link.")
  static final class Show extends Named {
    @Override
    public Integer call() {
      NetworkState network = session().client().networks().show(name);
      session().print(network, () -> NetworkText.full(network));
      return DONE;
    }
  }

  @Command(
      name = "list",
      description = "List the networks; with --chassis, those with a member there.")
  static final class Listing extends RiojaCommand {
    @Override
    public Integer call() {
      RiojaClient region = session().client();
      Optional<ChassisName> only = session().chosenChassis();
      List<NetworkState> networks =
          region.networks().list().stream()
              .filter(network -> only.map(network.spec().chassis()::contains).orElse(true))
              .toList();
      if (networks.isEmpty() && only.isPresent() && !region.chassisNames().contains(only.get())) {
        throw Kind.NOT_FOUND.because("this region has no chassis named " + only.get());
      }
      session().print(networks, () -> NetworkText.list(networks));
      return DONE;
    }
  }
}
