package rioja.simulation.grid;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import rioja.cluster.access.Caller;
import rioja.fabric.DeviceName;
import rioja.grid.jobs.Capacity;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobRequest;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.Migration;

/** One region, for a test to fill with agencies and jobs. */
final class Scenario {
  final World world = new World(1);
  final Province region = world.addRegion();

  /** Agencies of one core with these speeds. */
  Scenario(int... speeds) {
    for (int speed : speeds) {
      region.addAgency(1, speed);
    }
    region.ask(grid -> grid.publish(new byte[] {1}));
    world.run(100);
  }

  static JobRequest census(long units, String... more) {
    Map<String, String> arguments = new TreeMap<>(Map.of("units", Long.toString(units)));
    for (int i = 0; i < more.length; i += 2) {
      arguments.put(more[i], more[i + 1]);
    }
    return JobRequest.of(Census.NAME, arguments);
  }

  static JobRequest wishing(JobRequest job, Capacity demand, Integer nodes, DeviceName near) {
    return new JobRequest(job.agent(), job.arguments(), demand, nodes, near, job.deadlineSeconds());
  }

  Agency agency(int index) {
    return region.agencies.get(index);
  }

  JobId submit(JobRequest request) {
    return submit(request, Caller.ROOT);
  }

  JobId submit(JobRequest request, Caller caller) {
    return region.<JobView>request((grid, reply) -> grid.submit(request, caller, reply)).id();
  }

  JobView show(JobId id) {
    return region.ask(grid -> grid.job(id, Caller.ROOT));
  }

  JobView end(JobId id) {
    return region.request(
        (grid, reply) -> grid.await(id, Caller.ROOT, Duration.ofMinutes(4), reply));
  }

  /** Waits for a job, and requires its exact result. */
  JobView finish(JobId id) {
    JobView job = end(id);
    assertThat(job.state()).as(job.note()).isEqualTo(JobView.State.DONE);
    assertThat(region.<String>ask(grid -> grid.result(id, Caller.ROOT, false).join()))
        .isEqualTo(Census.result(job.units(), job.agent().version()));
    return job;
  }

  void drain(Agency agency) {
    region.<Void>request((grid, reply) -> grid.drain(agency.board, reply));
  }

  long unitsWorked() {
    return region.agencies.stream().mapToLong(agency -> agency.unitsWorked).sum();
  }

  static List<Migration.Reason> reasons(JobView job) {
    return job.parts().stream()
        .flatMap(part -> part.migrations().stream())
        .map(Migration::reason)
        .toList();
  }

  static List<String> agencies(JobView job) {
    return job.parts().stream().map(part -> String.valueOf(part.agency())).distinct().toList();
  }
}
