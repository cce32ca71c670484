package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import rioja.client.Https;
import rioja.fabric.nms.PortView;
import rioja.fabric.nms.RouteTrace;
import rioja.http.documents.Problem;
import rioja.lab.etcd.EtcdKeys;
import rioja.platform.tls.Credentials;

/** The commands that show a chassis, held against what the twin really holds. */
class LookingTest extends InTheLab {
  @Test
  void statusAndStatsHaveTheKeysOfTheContract() throws Exception {
    rioja.ok("wait --timeout 2m");
    JsonNode status = rioja.spawn("status --json --region r0").exits(0).as(JsonNode.class);

    assertThat(status.fieldNames())
        .toIterable()
        .containsExactly("region", "cnms", "api", "etcd", "chassis", "silent");
    assertThat(status.at("/chassis/0").fieldNames())
        .toIterable()
        .containsExactly("name", "primary", "standby", "term");
    eventually(() -> assertThat(box()).containsExactly(url(primary), url(standby)));
    assertThat(status.get("api").asText()).isEqualTo(url(status.get("cnms").asText()));
    assertThat(
            EtcdKeys.list(
                URI.create(status.at("/etcd/0").asText()),
                Https.toEtcd(Credentials.in(lab.files().client())),
                "/BOX/"))
        .hasSize(2);
    assertThat(rioja.ok("status")).containsPattern("c0 +" + primary + " +" + standby);
    assertThat(rioja.json(JsonNode.class, "lab stats").fieldNames())
        .toIterable()
        .contains("maintenance", "routeChanges", "unsafeStates");
  }

  @Test
  void nodesHaveTheIdsThatTheHardwareHoldsAndKeepTheirLabelsInAnyLocale() throws Exception {
    assertThat(
            nodes().stream().collect(Collectors.toMap(n -> n.name().text(), n -> n.id().value())))
        .hasSize(6)
        .containsEntry("c0/s1/ep0", 0x0118)
        .isEqualTo(dump().ids());
    assertThat(rioja.spawn("nodes").exits(0).out())
        .containsPattern("c0/s1/ep0 +0x0118 +payload +online +c0/sw0:1 +Radar ±2 µs");
    assertThat(rioja.ok("switches")).containsPattern("c0/sw1 +CPS-1848 +online +cps");
    assertThat(rioja.ok("ids export --format csv"))
        .isEqualTo(rioja.ok("ids export --format csv", save(Sites.USUAL)));
  }

  @Test
  void linksListsEachCableOnce() {
    assertThat(rioja.items(PortView.class, "links"))
        .hasSize(dump().document().get("links").size())
        .allMatch(link -> link.state() == PortView.State.UP && link.mode().equals(link.expected()));
    assertThat(rioja.ok("links")).containsPattern("c0/sw0:4 +c0/sw1:4 +up +2x 5 Gbaud");
    assertThat(rioja.items(PortView.class, "links --down")).isEmpty();
  }

  @Test
  void routesAreThoseInTheSwitchesAndCanBePickedByNameOrId() {
    Dump dump = dump();

    assertThat(routes())
        .hasSize(2 * 6)
        .allMatch(r -> dump.exits(r.at().text(), r.destination().value()).equals(Set.of(r.port())));
    assertThat(rioja.ok("routes c0/sw0 --to c0/s1/ep0"))
        .hasLineCount(2)
        .containsPattern("c0/sw0 +any +0x0118 +c0/s1/ep0 +1")
        .isEqualTo(rioja.ok("routes c0/sw0 --to 0x118"))
        .isEqualTo(rioja.ok("routes c0/sw0 --to 280"));
  }

  @Test
  void aTraceTakesNamesOrIdsAndFailsWhereThePacketDoes() {
    int trunk = dump().exits("c0/sw0", 0x0128).iterator().next();

    RouteTrace trace = rioja.json(RouteTrace.class, "trace c0/s0/ep0 c0/s3/ep0");

    assertThat(trace.hops())
        .extracting(hop -> hop.at().text(), RouteTrace.Hop::in, RouteTrace.Hop::out)
        .containsExactly(tuple("c0/sw0", 0, trunk), tuple("c0/sw1", trunk, 1));
    assertThat(rioja.json(RouteTrace.class, "trace 0x0110 296")).isEqualTo(trace);
    after("lab pull c0/s3");
    assertThat(rioja.run("trace 0x0110 c0/s3/ep0").exits(1).out()).contains("Does not arrive");
  }

  @Test
  void whatDoesNotExistIsBadInputAndIsNamed() {
    Map<String, String> named =
        Map.of(
            "trace c0/s0/ep0 c0/s9/ep0", "c0/s9/ep0",
            "trace 0x0110 99999", "99999",
            "trace a&to=b 0x0110", "a&to=b",
            "routes c0/sw7", "c0/sw7",
            "routes --to 7", "no node 7",
            "nodes --chassis c5", "c5",
            "status --region r7", "r7",
            "port disable c0/sw0:9", "no port 9",
            "site show 9999", "9999",
            "events --limit -1", "--limit");

    named.forEach(
        (command, word) -> {
          Outcome outcome = rioja.run(command + " --json").exits(2);
          assertThat(outcome.err()).contains(word);
          assertThat(outcome.as(Problem.class).detail()).contains(word);
        });
  }

  @Test
  void boardsCanBeNamedByAddressAndOneIsEnough() throws IOException {
    Path token = Files.writeString(folder.resolve("token"), lab.context().login().token() + "\n");
    Cli remote = Cli.in(folder);
    Path ca = lab.files().client().resolve(Credentials.AUTHORITIES);
    Cli both =
        new Cli(
            Map.of(
                "RIOJA_API",
                url(standby) + "," + url(primary),
                "RIOJA_CA",
                ca.toString(),
                "RIOJA_TOKEN",
                lab.context().login().token()));

    assertThat(both.ok("trace 0x0110 0x0128")).contains("Arrives");
    eventually(
        () ->
            assertThat(remote.ok("nodes --api", url(standby), "--token-file", token, "--ca", ca))
                .isEqualTo(rioja.ok("nodes")));
    assertThat(remote.run("nodes --api", url(primary)).exits(2).err()).contains("--token-file");
    assertThat(remote.run("nodes --api", url(primary), "--token-file", token).exits(1).err())
        .contains("--ca");
    Files.writeString(token, "stale");
    assertThat(rioja.run("wait --token-file", token).exits(1).err()).contains("token");
  }
}
