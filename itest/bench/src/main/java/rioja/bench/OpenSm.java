package rioja.bench;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import rioja.lab.host.Child;
import rioja.lab.host.LabException;
import rioja.platform.Json;
import rioja.platform.RefusedException;

/** InfiniBand's subnet manager on its own simulator, run on the same fabric by a peer's scripts. */
final class OpenSm {
  private static final String ROUTING_SCRIPT = "opensm/opensm_peer.py";
  private static final String HANDOVER_SCRIPT = "opensm/opensm_handover.py";
  private static final int ATTEMPTS_PER_RUN = 5;

  /** How long a hung handover is waited for. Those that finish take a few seconds at most. */
  private static final String STAGE_SECONDS = "15";

  /** Two hundred chassis take it several minutes. */
  private static final String ROUTING_SECONDS = "1800";

  private static final ObjectMapper JSON =
      Json.newMapper()
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);

  record Start(double upS, double peakRssMb, long maxLinkLoad, double routingCpuS) {}

  record LinkFailure(double upS, long entriesChanged, long lftSets, long maxLinkLoad) {}

  record Routing(Start start, LinkFailure linkFailure) {}

  record Handover(double upS, long entriesChanged) {}

  private final Path tools;
  private final Path scratch;

  OpenSm(Path tools, Path scratch) {
    this.tools = tools.toAbsolutePath();
    this.scratch = scratch;
    for (String script : List.of(ROUTING_SCRIPT, HANDOVER_SCRIPT)) {
      if (!Files.isRegularFile(tools.resolve(script))) {
        throw new RefusedException(
            RefusedException.Reason.BAD_INPUT, "--peers: " + tools + " has no " + script);
      }
    }
  }

  /** A cold start of one chassis, and then the loss of the link at a port. */
  Routing startAndCut(String port) {
    return startAndCut(SingleChassis.json(), port);
  }

  /** The same for any neutral fabric. */
  Routing startAndCut(String fabric, String port) {
    JsonNode result =
        run(
            ROUTING_SCRIPT,
            fabric,
            "--engine=updn",
            "--fail=" + port,
            "--timeout=" + ROUTING_SECONDS);
    if (result.has("error")) {
      throw failed(result.path("error").asText());
    }
    return JSON.convertValue(result, Routing.class);
  }

  /** Kills the master until enough handovers have completed. One that hangs is left out. */
  List<Handover> handovers(int runs, Duration hold, Consumer<String> progress) {
    List<Handover> completed = new ArrayList<>();
    for (int attempt = 1; completed.size() < runs; attempt++) {
      JsonNode result =
          run(
              HANDOVER_SCRIPT,
              SingleChassis.json(),
              "--set=sminfo_polling_timeout=50",
              "--set=polling_retry_number=1",
              "--hold=" + hold.toMillis() / 1000.0,
              "--timeout=" + STAGE_SECONDS);
      if (!result.has("error")) {
        completed.add(JSON.convertValue(result, Handover.class));
        progress.accept(
            "OpenSM %d of %d: %s s".formatted(completed.size(), runs, result.get("up_s")));
      } else if (attempt < ATTEMPTS_PER_RUN * (completed.size() + 2)) {
        progress.accept(
            "OpenSM did not complete: " + result.path("error").asText().split(";", 2)[0]);
      } else {
        throw failed(result.path("error").asText());
      }
    }
    return completed;
  }

  private JsonNode run(String script, String json, String... options) {
    Path fabric = scratch.resolve("fabric.json");
    Path log = scratch.resolve("opensm.log");
    // On SIGINT a script stops its simulator and managers, so none outlives this process.
    List<String> command =
        new ArrayList<>(List.of("env", "--default-signal=INT", "setpriv", "--pdeathsig", "INT"));
    command.addAll(List.of("python3", "-B", tools.resolve(script).toString(), fabric.toString()));
    command.addAll(List.of(options));
    try {
      Files.writeString(fabric, json);
      Process process =
          new ProcessBuilder(command)
              .redirectInput(new File("/dev/null"))
              .redirectError(log.toFile())
              .start();
      JsonNode result = JSON.readTree(process.getInputStream().readAllBytes());
      if (!result.isObject()) {
        throw failed(Child.lastWords(log));
      }
      return result;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static LabException failed(String why) {
    return new LabException(
        "OpenSM gave no result: "
            + why
            + ". It needs python3, opensm, ibsim-utils and libumad2sim0");
  }
}
