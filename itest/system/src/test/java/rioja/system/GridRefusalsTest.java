package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import rioja.client.GridClient;
import rioja.cluster.access.NewToken;
import rioja.grid.agent.Checkpoint;
import rioja.grid.jobs.Grid;
import rioja.grid.jobs.JobRequest;
import rioja.grid.jobs.JobView;
import rioja.lab.LabPlan;
import rioja.packaging.Archives;

@Tag("long")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GridRefusalsTest extends OnTheGrid {
  private static final String SMALL = "primes --from 1 --to 100";

  @Override
  LabPlan plan() {
    return LabPlan.of("site.yaml", Sites.LONE).withWorkers(2);
  }

  @Test
  void aWrongJobIsRefusedAtSubmission() {
    String before = rioja.ok("job list --json");
    Map<String, String> complaints = new LinkedHashMap<>();
    complaints.put("primes --from 9 --to 2", "reversed");
    complaints.put("primes --from 1", "--to");
    complaints.put("primes --from 1 --to many", "whole number");
    complaints.put("nobody", "no agent named nobody");
    complaints.put("no/body", "an agent's name");
    complaints.put(SMALL + " --form 3", "--form");
    complaints.put(SMALL + " --to 3", "twice");
    complaints.put(SMALL + " stray", "stray");
    complaints.put(SMALL + " --cores 2", "no agency has 2 cores");
    complaints.put(SMALL + " --memory 100000", "100000 MiB");
    complaints.put(SMALL + " --speed 2000000000", "a speed of");
    complaints.put(SMALL + " --nodes 0", "at least one");
    complaints.put(SMALL + " --near c9/s0/ep0", "no endpoint");
    complaints.put(SMALL + " --deadline 0s", "deadline");
    complaints.put(SMALL + " --timeout 1s", "--wait");

    complaints.forEach(
        (job, complaint) ->
            assertThat(rioja.run("job submit " + job).exits(2).err()).contains(complaint));

    assertThat(rioja.ok("job list --json")).isEqualTo(before);
    List.of("job show 99999", "job wait 99999", "job cancel x", "agency drain w7")
        .forEach(line -> rioja.run(line).exits(2));
  }

  @Test
  void onlyAnAgentThatTheSiteHasSignedIsPublished() throws IOException {
    String before = rioja.ok("agent list");
    Path jar = probe.forge("second").jar();
    assertThat(rioja.run("agent publish", jar).exits(2).err()).contains("not signed");

    Path pki = probe.gates().resolve("pki");
    Path stranger = probe.gates().resolve("stranger");
    rioja.ok("site init --dir", pki);
    rioja.ok("pki issue release stranger --dir", pki, "--out", stranger);
    rioja.ok("agent sign", jar, "--signer", stranger);
    assertThat(rioja.run("agent publish", jar).exits(2).err()).contains("signer is refused");

    rioja.ok("agent sign", jar);
    Map<String, byte[]> entries = Archives.read(jar);
    entries.put("probe/ProbeAgent.class", new byte[1]);
    assertThat(rioja.run("agent publish", Archives.write(entries, jar)).exits(2).err())
        .contains("altered");

    rioja.run("agent publish", Files.writeString(jar, "no jar")).exits(2);
    rioja.run("agent sign", jar).exits(2);
    assertThat(
            rioja
                .run("agent publish", Files.write(jar, new byte[Checkpoint.MOST_BYTES + 1]))
                .exits(2)
                .err())
        .contains("5 MiB");
    assertThat(rioja.ok("agent list")).isEqualTo(before);
  }

  @Test
  void anAgentThatThrowsIsRetriedAndItsMessageStaysText() {
    Submitted job = probe.submit("--throw", "no disk\033[2J\u009b2J\r\nleft");

    Outcome end = job.end().exits(1);

    assertThat(end.as(JobView.class).state()).isEqualTo(JobView.State.ERROR);
    assertThat(end.as(JobView.class).note()).contains("\033[2J\u009b2J");
    assertThat(end.err()).contains("failed 3 times", "no disk [2J 2J  left");
    assertThat(List.of(end.out(), end.err(), rioja.ok("job show", job.id()), rioja.ok("job list")))
        .allSatisfy(text -> assertThat(text).doesNotContainPattern("[\\p{Cc}&&[^\\n]]"));
    rioja.run("job result", job.id()).exits(1);
  }

  @Test
  void anAgentThatHangsMeetsItsDeadlineAndTheAgenciesWorkOn() {
    assertThat(probe.submit("--hang", "--deadline", "1s").end().exits(1).err())
        .contains("no progress");

    assertThat(Submitted.by(rioja, SMALL).result().get("count").asInt()).isEqualTo(25);
  }

  @Test
  void usersNeitherReadNorCancelEachOthersJobs() throws IOException {
    Cli ann = rioja.as(rioja.json(NewToken.class, "user add ann --role viewer").token());
    Cli bob = rioja.as(rioja.json(NewToken.class, "user add bob --role operator").token());
    Submitted job = new Probe(ann, probe.gates()).submitUntilHalfway();

    for (String verb : List.of("show", "wait", "cancel", "result --partial")) {
      assertThat(bob.run("job " + verb, job.id()).exits(2).err()).contains("bob has no job");
    }
    assertThat(bob.json(JobView[].class, "job list")).isEmpty();
    assertThat(bob.run("agency drain w0").exits(1).err()).contains("admin");
    assertThat(bob.run("agent publish", probe.forge("bob").jar()).exits(1).err()).contains("admin");

    assertThat(ann.run("job wait --timeout 100ms", job.id()).exits(1).err())
        .contains("still READY");
    assertThat(ann.run("job result", job.id()).exits(1).err()).contains("--partial");
    assertThat(ann.json(JsonNode.class, "job result --partial", job.id()).get("sum").asLong())
        .isEqualTo(LongStream.range(0, Probe.HALF).sum());
    ann.ok("job cancel", job.id());
    assertThat(job.end().exits(1).err()).contains("cancelled by ann");
  }

  /** Last, since it leaves a full queue behind. */
  @Test
  @Order(Integer.MAX_VALUE)
  void theQueueHasALimit() {
    rioja.ok("agency drain w0");
    rioja.ok("agency drain w1");
    Submitted first = Submitted.by(rioja, SMALL);
    JobRequest request = first.show().request();
    GridClient grid = lab.client().grid();
    IntStream.range(1, Grid.MOST_JOBS).forEach(any -> grid.submit(request));

    assertThat(rioja.run("job submit " + SMALL).exits(1).err()).contains("the queue is full");

    assertThat(rioja.ok("job show", first.id())).contains("QUEUED", "drained");
    assertThat(rioja.json(JobView[].class, "job list")).hasSizeGreaterThanOrEqualTo(Grid.MOST_JOBS);
    rioja.ok("job cancel", first.id());
    rioja.ok("job submit " + SMALL);
  }
}
