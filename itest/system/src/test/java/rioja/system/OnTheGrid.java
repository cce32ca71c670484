package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import rioja.grid.jobs.JobView;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.platform.BoardName;

/** Tests that take turns with one lab that has workers. */
@Timeout(900)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnTheGrid {
  Lab lab;
  Cli rioja;
  Probe probe;

  abstract LabPlan plan();

  @BeforeAll
  final void up(@TempDir Path home) {
    lab = Lab.up(home, plan());
    rioja = Cli.in(home);
  }

  @BeforeEach
  final void putEverythingRight() throws IOException {
    for (JobView job : rioja.json(JobView[].class, "job list")) {
      if (!job.state().ended()) {
        rioja.run("job cancel", job.id());
      }
    }
    for (BoardName worker : plan().workerNames()) {
      lab.start(worker.text());
      rioja.ok("agency resume", worker);
    }
    InTheLab.eventually(() -> assertThat(rioja.ok("agency list")).doesNotContain("away"));
    probe = Probe.in(lab.home());
    probe.publish("first");
  }

  @AfterAll
  final void down() {
    lab.close();
  }
}
