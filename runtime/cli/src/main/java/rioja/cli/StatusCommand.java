package rioja.cli;

import picocli.CommandLine.Command;
import rioja.client.RegionStatus;
import rioja.cluster.records.ChassisStatus;

@Command(
    name = "status",
    description = "Show the CNMS, and each chassis's primary, standby and term.")
final class StatusCommand extends RiojaCommand {
  @Override
  public Integer call() {
    RegionStatus status = session().client().status();
    session().print(status, () -> describe(status));
    status.silent().forEach(session()::note);
    return DONE;
  }

  private static String describe(RegionStatus status) {
    return "Region  %s\nCNMS    %s\nAPI     %s\netcd    %s (%s)\n\n%s"
        .formatted(
            Table.show(status.region()),
            Table.show(status.cnms()),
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
