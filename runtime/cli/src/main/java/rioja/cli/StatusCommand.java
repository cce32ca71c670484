package rioja.cli;

import picocli.CommandLine.Command;
import rioja.client.RegionStatus;
import rioja.cluster.records.ChassisStatus;

@Command(name = "status", description = "Show each chassis's primary, standby and term.")
final class StatusCommand extends RiojaCommand {
  @Override
  public Integer call() {
    RegionStatus status = session().client().status();
    session().print(status, () -> describe(status));
    return DONE;
  }

  private static String describe(RegionStatus status) {
    return "Region  %s\nAPI     %s\netcd    %s (%s)\n\n%s"
        .formatted(
            Table.show(status.region()),
            status.api(),
            String.join(", ", status.etcd()),
            status.etcdReachable() ? "reachable" : "unreachable",
            Table.of(status.chassis())
                .column("CHASSIS", ChassisStatus::name)
                .column("PRIMARY", ChassisStatus::primary)
                .column("STANDBY", ChassisStatus::standby)
                .column("TERM", ChassisStatus::term));
  }
}
