package rioja.lab.hub;

import java.net.URI;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import rioja.lab.ProcessStatus;
import rioja.lab.host.Child;
import rioja.lab.host.Ethernet;

/**
 * A process with an Ethernet cable: a controller, a worker or an etcd member.
 *
 * @param url where the operator reaches it; null for a worker
 * @param serving tells whether a start is complete
 */
record Station(Child process, String region, @Nullable URI url, BooleanSupplier serving) {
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
        Objects.toString(url, null),
        process.log().toString());
  }
}
