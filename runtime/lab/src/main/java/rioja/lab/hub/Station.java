package rioja.lab.hub;

import java.net.URI;
import java.util.function.BooleanSupplier;
import rioja.lab.ProcessStatus;
import rioja.lab.host.Child;
import rioja.lab.host.Ethernet;

/**
 * A process with an Ethernet cable: a controller or an etcd member.
 *
 * @param url where the operator reaches it
 * @param serving tells whether a start is complete
 */
record Station(Child process, String region, URI url, BooleanSupplier serving) {
  String name() {
    return process.name();
  }

  ProcessStatus status(Ethernet ethernet) {
    return new ProcessStatus(
        name(),
        region,
        process.state(),
        ethernet.isolated(name()),
        ethernet.regionIsolated(region),
        process.pid().stream().boxed().findAny().orElse(null),
        url.toString(),
        process.log().toString());
  }
}
