package rioja.cli;

import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.stream.Stream;
import rioja.cli.access.AuditCommand;
import rioja.cli.access.ContextCommand;
import rioja.cli.access.LoginCommand;
import rioja.cli.access.PkiCommand;
import rioja.cli.access.TokenCommand;
import rioja.cli.access.UserCommand;
import rioja.cli.access.WhoAmICommand;
import rioja.cli.coordination.LockCommand;
import rioja.cli.coordination.LocksCommand;
import rioja.cli.coordination.QuorumCommand;
import rioja.cli.coordination.RingCommand;
import rioja.cli.fabric.AlarmsCommand;
import rioja.cli.fabric.ErrorsCommand;
import rioja.cli.fabric.EventsCommand;
import rioja.cli.fabric.LinkTestCommand;
import rioja.cli.fabric.LinksCommand;
import rioja.cli.fabric.NodesCommand;
import rioja.cli.fabric.PortCommand;
import rioja.cli.fabric.RoutesCommand;
import rioja.cli.fabric.SwitchesCommand;
import rioja.cli.fabric.SwitchoverCommand;
import rioja.cli.fabric.TraceCommand;
import rioja.cli.grid.AgencyCommand;
import rioja.cli.grid.AgentCommand;
import rioja.cli.grid.JobCommand;
import rioja.cli.install.DoctorCommand;
import rioja.cli.install.FactoryResetCommand;
import rioja.cli.install.FlashCommand;
import rioja.cli.install.PackageCommand;
import rioja.cli.install.SupportBundleCommand;
import rioja.cli.network.CapacityCommand;
import rioja.cli.network.NetworkCommand;
import rioja.cli.region.CheckCommand;
import rioja.cli.region.RegionCommand;
import rioja.cli.region.RouteCommand;
import rioja.cli.site.ApplyCommand;
import rioja.cli.site.BackupCommand;
import rioja.cli.site.ChassisCommand;
import rioja.cli.site.IdsCommand;
import rioja.cli.site.ImportCommand;
import rioja.cli.site.PlanCommand;
import rioja.cli.site.RestoreCommand;
import rioja.cli.site.SiteCommand;
import rioja.cli.site.TemplateCommand;
import rioja.cli.site.ValidateCommand;
import rioja.cli.topology.DiffCommand;
import rioja.cli.topology.TopologyCommand;
import rioja.cli.upgrade.BoardCommand;
import rioja.cli.upgrade.BundlesCommand;
import rioja.cli.upgrade.FeatureCommand;
import rioja.cli.upgrade.ReleaseCommand;
import rioja.cli.upgrade.UpgradeCommand;

/**
 * The top-level commands. Other modules add theirs by listing them in {@code
 * META-INF/services/rioja.cli.RiojaCommand}.
 */
final class Commands {
  private static final List<Map.Entry<String, Supplier<RiojaCommand>>> BUILT_IN =
      List.of(
          Map.entry("status", StatusCommand::new),
          Map.entry("wait", WaitCommand::new),
          Map.entry("nodes", NodesCommand::new),
          Map.entry("switches", SwitchesCommand::new),
          Map.entry("links", LinksCommand::new),
          Map.entry("topology", TopologyCommand::new),
          Map.entry("diff", DiffCommand::new),
          Map.entry("routes", RoutesCommand::new),
          Map.entry("trace", TraceCommand::new),
          Map.entry("route", RouteCommand::new),
          Map.entry("network", NetworkCommand::new),
          Map.entry("capacity", CapacityCommand::new),
          Map.entry("check", CheckCommand::new),
          Map.entry("region", RegionCommand::new),
          Map.entry("locks", LocksCommand::new),
          Map.entry("lock", LockCommand::new),
          Map.entry("job", JobCommand::new),
          Map.entry("agent", AgentCommand::new),
          Map.entry("agency", AgencyCommand::new),
          Map.entry("events", EventsCommand::new),
          Map.entry("alarms", AlarmsCommand::new),
          Map.entry("errors", ErrorsCommand::new),
          Map.entry("linktest", LinkTestCommand::new),
          Map.entry("port", PortCommand::new),
          Map.entry("switchover", SwitchoverCommand::new),
          Map.entry("validate", ValidateCommand::new),
          Map.entry("import", ImportCommand::new),
          Map.entry("plan", PlanCommand::new),
          Map.entry("quorum", QuorumCommand::new),
          Map.entry("ring", RingCommand::new),
          Map.entry("apply", ApplyCommand::new),
          Map.entry("site", SiteCommand::new),
          Map.entry("template", TemplateCommand::new),
          Map.entry("board", BoardCommand::new),
          Map.entry("chassis", ChassisCommand::new),
          Map.entry("ids", IdsCommand::new),
          Map.entry("backup", BackupCommand::new),
          Map.entry("restore", RestoreCommand::new),
          Map.entry("release", ReleaseCommand::new),
          Map.entry("upgrade", UpgradeCommand::new),
          Map.entry("bundles", BundlesCommand::new),
          Map.entry("feature", FeatureCommand::new),
          Map.entry("package", PackageCommand::new),
          Map.entry("flash", FlashCommand::new),
          Map.entry("doctor", DoctorCommand::new),
          Map.entry("support-bundle", SupportBundleCommand::new),
          Map.entry("factory-reset", FactoryResetCommand::new),
          Map.entry("pki", PkiCommand::new),
          Map.entry("login", LoginCommand::new),
          Map.entry("context", ContextCommand::new),
          Map.entry("whoami", WhoAmICommand::new),
          Map.entry("user", UserCommand::new),
          Map.entry("token", TokenCommand::new),
          Map.entry("audit", AuditCommand::new));

  private Commands() {}

  /** Just the named command if it is built in, since picocli is slow to read many; else all. */
  static List<RiojaCommand> toParse(String name) {
    for (Map.Entry<String, Supplier<RiojaCommand>> command : BUILT_IN) {
      if (command.getKey().equals(name)) {
        return List.of(command.getValue().get());
      }
    }
    return Stream.concat(
            BUILT_IN.stream().map(command -> command.getValue().get()),
            ServiceLoader.load(RiojaCommand.class).stream().map(ServiceLoader.Provider::get))
        .toList();
  }
}
