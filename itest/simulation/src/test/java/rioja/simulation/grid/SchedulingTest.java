package rioja.simulation.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rioja.simulation.grid.Scenario.agencies;
import static rioja.simulation.grid.Scenario.census;
import static rioja.simulation.grid.Scenario.wishing;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.access.Caller;
import rioja.cluster.access.UserName;
import rioja.cluster.access.UserRole;
import rioja.cluster.store.Store;
import rioja.fabric.DeviceName;
import rioja.grid.core.Keys;
import rioja.grid.jobs.AgentName;
import rioja.grid.jobs.Capacity;
import rioja.grid.jobs.Grid;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobRequest;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.Migration;
import rioja.grid.jobs.ResourceTree;
import rioja.gridmanager.Dispatcher;

class SchedulingTest {
  @Test
  void workIsSplitInProportionToPowerAndTakesItUntilItEnds() {
    Scenario grid = new Scenario(1, 2, 4);
    JobId id = grid.submit(census(7000));
    grid.world.run(400);

    JobView running = grid.show(id);
    assertThat(running.state()).isEqualTo(JobView.State.READY);
    assertThat(running.parts())
        .extracting(part -> part.end() - part.from())
        .containsExactly(1000L, 2000L, 4000L);
    assertThat(grid.region.ask(Dispatcher::resources).freePower()).isZero();

    grid.finish(id);
    assertThat(grid.region.ask(Dispatcher::resources).freePower()).isEqualTo(7);
  }

  @Test
  void theLeastCapableAgencyThatSufficesIsTaken() {
    Scenario grid = new Scenario(8, 2, 4);

    assertThat(agencies(grid.finish(grid.submit(census(20))))).containsExactly("r0w1");
    assertThat(
            agencies(
                grid.finish(grid.submit(wishing(census(20), new Capacity(1, 0, 3), null, null)))))
        .containsExactly("r0w2");
    assertThat(agencies(grid.finish(grid.submit(wishing(census(3000), Capacity.LEAST, 2, null)))))
        .containsExactly("r0w1", "r0w2");
  }

  @Test
  void nearPrefersTheAgencyWithTheFewestHops() {
    Scenario grid = new Scenario(1, 4);
    grid.agency(0).endpoint = new DeviceName("c0/s0/ep0");
    grid.agency(1).endpoint = new DeviceName("c0/s1/ep0");
    DeviceName data = new DeviceName("c0/s1/ep1");
    grid.region.hops.putAll(
        Map.of(data, -1, grid.agency(1).endpoint, 1, grid.agency(0).endpoint, 3));
    grid.world.run(100);

    assertThat(agencies(grid.finish(grid.submit(wishing(census(20), Capacity.LEAST, null, data)))))
        .containsExactly("r0w1");
  }

  @Test
  void aJobThatWaitsIsNotOvertakenAndSaysWhy() {
    Scenario grid = new Scenario();
    grid.region.addAgency(2, 1);
    grid.world.run(100);
    JobId first = grid.submit(census(90));
    JobId wide = grid.submit(wishing(census(90), new Capacity(2, 0, 0), null, null));
    JobId last = grid.submit(census(10));
    grid.world.run(200);

    assertThat(grid.show(wide).note()).contains("busy");
    assertThat(grid.show(last).state()).isEqualTo(JobView.State.QUEUED);
    assertThat(grid.show(last).note()).contains("earlier");
    assertThat(Stream.of(first, wide, last).map(grid::finish).map(JobView::endedAt)).isSorted();
  }

  @Test
  void aNeighbourIsOneTotalAndSplitsItsShareAgain() {
    Scenario grid = new Scenario(2);
    Province neighbour = grid.world.addRegion();
    neighbour.addAgency(1, 2);
    neighbour.addAgency(1, 4);
    grid.world.run(3000);
    assertThat(grid.region.ask(Dispatcher::resources).neighbours())
        .containsExactly(new ResourceTree.Neighbour(neighbour.name, 6, 6));

    JobId id = grid.submit(census(8000));
    assertThat(grid.region.ask(Dispatcher::resources).neighbours().get(0).freePower()).isZero();
    JobView job = grid.finish(id);

    assertThat(job.parts())
        .extracting(part -> part.end() - part.from())
        .containsExactly(2000L, 2000L, 4000L);
    assertThat(neighbour.agencies)
        .extracting(agency -> agency.unitsWorked)
        .containsExactly(2000L, 4000L);
    grid.world.run(500);
    assertThat(neighbour.<List<JobView>>ask(there -> there.jobs(Caller.ROOT)))
        .extracting(JobView::state)
        .containsExactly(JobView.State.DONE);
  }

  @Test
  void aShareSeesNoneOfTheNeighboursData() {
    Scenario grid = new Scenario(2);
    Agency abroad = grid.world.addRegion().addAgency(1, 2);
    grid.world.run(3000);

    JobView job = grid.finish(grid.submit(census(400, "reads", "true")));

    assertThat(Scenario.reasons(job)).contains(Migration.Reason.FAILED);
    assertThat(abroad.unitsWorked).isZero();
  }

  @Test
  void aJobThatIsStoredIsAcceptedThoughEtcdThenGoesAway() {
    Scenario grid = new Scenario(1);
    grid.region.manager().life.doom(Life.Blow.FREEZE, 1);
    grid.world.after(1000, () -> grid.region.etcdUp = false);
    grid.world.after(10_000, () -> grid.region.etcdUp = true);

    assertThat(grid.submit(census(10))).isEqualTo(new JobId(1));
  }

  @Test
  void oneReadTakesAllEndedJobsHoweverLargeEachIs() {
    Scenario grid = new Scenario(IntStream.generate(() -> 1).limit(32).toArray());
    JobId id = grid.submit(census(32 * Census.GRAIN, "text", "\"".repeat(4000)));

    assertThat(grid.finish(id).parts()).hasSize(32);
    // Some more than are kept may end before the next pruning.
    assertThat(grid.region.etcd.get(Keys.summary(id)).orElseThrow().value().length() * 1500)
        .isLessThan(Store.MAX_READ_CHARS);
    assertThatThrownBy(() -> census(1, "text", "\0".repeat(1000)))
        .hasMessageContaining("at most 4096 characters");
  }

  @Test
  void whatCanNeverRunIsRefusedAtSubmission() {
    Scenario grid = new Scenario(1);

    assertThatThrownBy(() -> grid.submit(census(-1))).hasMessageContaining("units run upwards");
    assertThatThrownBy(() -> grid.submit(JobRequest.of(new AgentName("other"), Map.of())))
        .hasMessageContaining("no agent named other");
    assertThatThrownBy(() -> grid.submit(wishing(census(1), new Capacity(9, 0, 0), null, null)))
        .hasMessageContaining("no agency has 9 cores");
    assertThatThrownBy(
            () -> grid.submit(wishing(census(1), Capacity.LEAST, null, new DeviceName("c9/ep0"))))
        .hasMessageContaining("c9/ep0");
  }

  @Test
  void aJobExistsOnlyForItsOwnerAndAdmins() {
    Scenario grid = new Scenario(1);
    Caller ann = new Caller(new UserName("ann"), UserRole.VIEWER, "a");
    Caller bob = new Caller(new UserName("bob"), UserRole.OPERATOR, "b");
    JobId id = grid.submit(census(5000), ann);

    assertThat(grid.region.<List<JobView>>ask(manager -> manager.jobs(bob))).isEmpty();
    assertThatThrownBy(() -> grid.region.ask(manager -> manager.cancel(id, bob)))
        .hasMessageContaining("bob has no job");
    assertThatThrownBy(() -> grid.region.ask(manager -> manager.result(id, bob, true)))
        .hasMessageContaining("bob has no job");
    assertThat(grid.region.ask(manager -> manager.cancel(id, ann)).state())
        .isEqualTo(JobView.State.CANCELLED);
  }

  @Test
  void aPartialResultCoversWhatIsSaved() {
    Scenario grid = new Scenario(1);
    JobId id = grid.submit(census(5000));
    grid.world.run(2000);
    grid.drain(grid.agency(0));

    assertThatThrownBy(() -> grid.region.ask(manager -> manager.result(id, Caller.ROOT, false)))
        .hasMessageContaining("--partial");
    String partial =
        grid.world.await(grid.region.ask(manager -> manager.result(id, Caller.ROOT, true)));
    assertThat(partial).isEqualTo(Census.result(grid.unitsWorked(), "1"));
    assertThat(grid.show(id).note()).contains("away or drained");
  }

  @Test
  void anOldVersionServesItsJobsAndIsThenRemoved() {
    Scenario grid = new Scenario(1);
    JobId old = grid.submit(census(4000));
    grid.region.ask(manager -> manager.publish(new byte[] {2}));

    assertThat(grid.finish(old).agent().version()).isEqualTo("1");
    assertThat(grid.finish(grid.submit(census(10))).agent().version()).isEqualTo("2");
    grid.world.run(61_000);
    assertThat(grid.region.etcd.read(Keys.CODE).entries()).hasSize(1);
  }

  @Test
  @Tag("long")
  void theQueueIsBoundedAndOldJobsArePruned() {
    Scenario grid = new Scenario(4);
    grid.finish(grid.submit(census(1)));
    grid.drain(grid.agency(0));
    List<JobId> queue =
        Stream.generate(() -> grid.submit(census(1))).limit(Grid.MOST_JOBS).toList();
    assertThatThrownBy(() -> grid.submit(census(1))).hasMessageContaining("the queue is full");

    queue.forEach(id -> grid.region.ask(manager -> manager.cancel(id, Caller.ROOT)));
    grid.world.run(61_000);

    assertThat(grid.region.<List<JobView>>ask(manager -> manager.jobs(Caller.ROOT)))
        .extracting(JobView::id)
        .isEqualTo(queue);
    assertThat(grid.region.etcd.read(Keys.ENDED).entries()).hasSize(queue.size());
  }
}
