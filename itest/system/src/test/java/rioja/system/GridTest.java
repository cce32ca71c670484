package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import rioja.cluster.access.NewToken;
import rioja.lab.LabPlan;
import rioja.lab.Release;

/** The grid's usual way. The faults and the refusals are among the long tests. */
class GridTest extends InARegion {
  @Test
  void aUserCountsPrimesOnTwoWorkersAndEachOperationAnswersAsDescribed() throws Exception {
    up(LabPlan.of("site.yaml", Sites.LONE).withWorkers(2));
    Cli user = rioja.as(rioja.json(NewToken.class, "user add vera --role viewer").token());

    JsonNode job = user.json(JsonNode.class, "job submit primes --from 2 --to=1e8 --wait");

    assertThat(job.get("state").asText()).isEqualTo("DONE");
    assertThat(job.at("/result/count").asLong()).isEqualTo(5_761_455);
    assertThat(user.ok("job show", job.get("id"))).contains("of vera", "w0", "w1");
    assertThat(rioja.ok("audit")).containsPattern("vera .*POST /jobs primes +done");
    assertThat(user.run("job submit primes --from 9 --to 2").exits(2).err()).contains("reversed");

    Rest rest = new Rest(lab.process("c0/ctl0").url(), lab.context().login());
    byte[] agent = Files.readAllBytes(lab.files().signedAgent(Release.locate().agents().get(0)));
    assertAnswers(rest, "POST /agents", BodyPublishers.ofByteArray(agent));
    assertAnswers(
        rest,
        "POST /jobs",
        BodyPublishers.ofString(
            "{\"agent\": \"primes\", \"arguments\": {\"from\": \"1\", \"to\": \"9\"}}"));
    lab.kill("w1");
    for (String line :
        List.of(
            "GET /agents",
            "GET /agencies",
            "GET /jobs",
            "GET /jobs/{job}?waitMillis=1",
            "GET /jobs/{job}/result",
            "POST /jobs/{job}/cancel",
            "POST /agencies/drain?board=w0",
            "POST /agencies/resume?board=w0")) {
      assertAnswers(rest, line, BodyPublishers.noBody());
    }
    InTheLab.eventually(() -> assertThat(rioja.ok("agency list")).containsPattern("w1 +away"));
    assertAnswers(rest, "DELETE /agencies?board=w1", BodyPublishers.noBody());
    assertThat(rioja.ok("agency list")).doesNotContain("w1");
  }

  private static void assertAnswers(Rest rest, String line, BodyPublisher body) throws Exception {
    HttpResponse<String> response = rest.send(rest.request(line.replace("{job}", "1"), body));
    assertThat(response.statusCode()).as(line + " " + response.body()).isEqualTo(200);
    JsonNode described = rest.operations().get(line.replaceFirst("\\?.*", ""));
    rest.assertFits(
        response.body(), described.at("/responses/200/content/application~1json/schema"));
  }
}
