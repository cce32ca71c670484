package rioja.cli.coordination;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import rioja.cli.RiojaCommand;
import rioja.cli.Table;
import rioja.client.FederationClient;
import rioja.coordination.federation.FederationState;
import rioja.coordination.lock.ClaimState;
import rioja.coordination.lock.LockList;
import rioja.coordination.provider.ProviderName;

@Command(name = "locks", description = "List who holds or waits for a lock, in all regions.")
public final class LocksCommand extends RiojaCommand {
  @Override
  public Integer call() {
    LockList list = session().client().locks().list();
    Table<ClaimState> table =
        Table.of(list.claims())
            .column("LOCK", ClaimState::lock)
            .column("STATE", claim -> claim.fence() == null ? "waiting" : "held")
            .column("FENCE", ClaimState::fence)
            .column("FOR", claim -> String.format(Locale.ROOT, "%.1fs", claim.forMillis() / 1e3))
            .column("REGION", ClaimState::region)
            .column("OWNER", ClaimState::owner);
    session()
        .print(list, () -> list.silent().isEmpty() ? table.orElse("No claims.") : table.toString());
    list.silent().forEach(region -> session().note("rioja: there is no answer from " + region));
    return DONE;
  }

  @Command(description = "Show the mutex provider, or exchange it. Held locks stay held.")
  void provider(
      @Parameters(arity = "0..1", paramLabel = "NAME", description = "token, quorum or etcd.")
          @Nullable ProviderName name) {
    FederationClient federation = session().client().federation();
    FederationState state = name == null ? federation.state() : federation.use(name);
    session().print(state, () -> FederationText.provider(state));
  }
}
