package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import rioja.grid.jobs.JobId;
import rioja.grid.jobs.JobView;
import rioja.grid.jobs.Migration;
import rioja.grid.jobs.PartView;

/** A job, as its owner follows it with the command. */
record Submitted(Cli rioja, JobId id) {
  static Submitted by(Cli rioja, String line, Object... more) {
    return new Submitted(
        rioja,
        rioja
            .json(
                JobView.class,
                "job",
                Stream.of(new Object[] {"submit"}, line.split(" "), more)
                    .flatMap(Stream::of)
                    .toArray())
            .id());
  }

  JobView show() {
    return rioja.json(JobView.class, "job show", id);
  }

  void await(Predicate<JobView> condition) {
    InTheLab.eventually(() -> assertThat(show()).matches(condition));
  }

  Outcome end() {
    return rioja.run("job wait --timeout 8m --json", id);
  }

  JsonNode result() {
    JsonNode job = end().exits(0).as(JsonNode.class);
    assertThat(job.get("state").asText()).isEqualTo("DONE");
    return job.get("result");
  }

  /** The agencies that have a part of it now. */
  List<String> agencies() {
    return show().parts().stream()
        .filter(part -> part.state() == PartView.State.RUNNING && part.agency() != null)
        .map(part -> part.agency().text())
        .toList();
  }

  void awaitAt(String agency) {
    InTheLab.eventually(() -> assertThat(agencies()).contains(agency));
  }

  void awaitLeft(String agency) {
    InTheLab.eventually(() -> assertThat(agencies()).doesNotContain(agency));
  }

  List<Migration.Reason> moves() {
    return show().parts().stream()
        .flatMap(part -> part.migrations().stream())
        .map(Migration::reason)
        .toList();
  }
}
