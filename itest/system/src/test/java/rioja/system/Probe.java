package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import rioja.grid.agent.Agent;
import rioja.grid.jobs.AgentInfo;

/**
 * A customer's agent whose jobs a test can stop at each step. Its source is {@code probe.java.txt}.
 */
record Probe(Cli rioja, Path gates) {
  static final String CLASS = "probe.ProbeAgent";
  static final long SUM = LongStream.range(0, 100).sum();
  static final long HALF = 50;

  static Probe in(Path home) throws IOException {
    return new Probe(Cli.in(home), Files.createTempDirectory(home, "gates"));
  }

  /** All editions have one name and version. */
  Forge forge(String edition) throws IOException {
    return Forge.blank(gates, "probe")
        .header("Bundle-Version", "1.0.0")
        .header("Import-Package", "rioja.grid.agent")
        .header(Agent.NAME_HEADER, "probe")
        .header(Agent.CLASS_HEADER, CLASS)
        .compile(
            Forge.source("itest/system/src/test/resources/probe.java.txt", "EDITION", edition));
  }

  AgentInfo publish(String edition) throws IOException {
    return publish(forge(edition).jar());
  }

  AgentInfo publish(Path jar) {
    rioja.ok("agent sign", jar);
    return rioja.json(AgentInfo.class, "agent publish", jar);
  }

  Submitted submit(Object... options) {
    return Submitted.by(
        rioja, "probe --gates", Stream.concat(Stream.of(gates), Stream.of(options)).toArray());
  }

  /** A job that has saved half of its work, and stays there until the gate is opened. */
  Submitted submitUntilHalfway(Object... options) throws IOException {
    close("halfway");
    Submitted job =
        submit(Stream.concat(Stream.of("--deadline", "10m"), Stream.of(options)).toArray());
    job.await(view -> view.done() == HALF);
    return job;
  }

  void close(String step) throws IOException {
    Files.writeString(gates.resolve(step), "");
  }

  void open(String step) throws IOException {
    Files.deleteIfExists(gates.resolve(step));
  }

  /** Waits until a process stands at a gate, and gives its ID. */
  long held() {
    File mark = gates.resolve("held").toFile();
    InTheLab.eventually(() -> assertThat(mark).content().endsWith("\n"));
    return Long.parseLong(Assertions.contentOf(mark).strip());
  }
}
