package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.client.RegionStatus;
import rioja.client.RiojaClient;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.Event;
import rioja.cluster.region.RegionRoute;
import rioja.fabric.nms.NodeView;
import rioja.http.documents.Settled;
import rioja.lab.LabPlan;
import rioja.lab.host.Patience;
import rioja.twin.Stats;

/** An operator with one address manages two chassis, which route on demand. */
@Tag("long")
class OneAddressTest extends InARegion {
  private static final String SITE = Sites.PAIR + "routing: on-demand\n";
  private static final String A = "c0/s0/ep0";
  private static final String B = "c1/s3/ep0";

  @BeforeEach
  void up() {
    up(LabPlan.of("site.yaml", SITE));
  }

  @Test
  void everyCommandReachesBothChassisThroughAnyBoardOrEtcd() {
    RegionStatus status = status();
    String api = lab.process(status.cnms().text()).url();
    for (String board : List.of("c0/ctl0", "c0/ctl1", "c1/ctl0", "c1/ctl1")) {
      Cli remote = remote("RIOJA_API", lab.process(board).url());
      assertThat(remote.json(RegionStatus.class, "status").api()).hasToString(api);
    }
    rioja = remote("RIOJA_ETCD", lab.process("etcd0").url());

    assertThat(rioja.json(Settled[].class, "wait --timeout 2m")).hasSize(2);
    assertThat(rioja.items(NodeView.class, "nodes")).hasSize(12);
    assertThat(rioja.ok("nodes --chassis c1")).contains("c1/s0/ep0").doesNotContain("c0/");
    assertThat(rioja.ok("errors --all")).contains("c0/sw0:0", "c1/sw0:0");
    assertThat(rioja.ok("trace 0x0210 0x0228")).contains("c1/sw1", "Arrives");
    assertThat(rioja.ok("routes --to 0x0210")).isEqualTo(rioja.ok("routes --to c1/s0/ep0"));
    rioja.run("routes c1/sw0 --chassis c0").exits(2);
    assertThat(rioja.run("switchover").exits(2).err()).contains("c0, c1");
    for (ChassisStatus before : status.chassis()) {
      after("port disable " + before.name() + "/sw0:4");
      assertThat(rioja.ok("links --down")).contains(before.name() + "/sw0:4");
      assertThat(rioja.json(ChassisStatus.class, "switchover", before.name()).primary())
          .isEqualTo(before.standby());
    }

    for (String number : List.of("number: 1", "number: 2")) {
      Path file = Sites.save(home, SITE.replace(number, "number: 3"));
      assertThat(rioja.ok("apply --dry-run", file)).containsPattern("s0/ep0 +0x0.10 +0x0310 +yes");
      assertThat(rioja.run("apply", file).exits(1).err()).contains("--disruptive");
    }
    assertThat(rioja.ok("site show")).isEqualTo(SITE);
  }

  @Test
  void aRouteIsAddedThroughACnmsKillListedAndRemoved() {
    assertThat(new Flows(dump()).joins(A, B)).isFalse();
    rioja.run("trace", A, B).exits(1);

    after("lab start " + killTheCnmsDuring("route add", A, B));

    Flows flows = new Flows(dump());
    assertThat(flows.joins(A, B) && flows.joins(B, A)).isTrue();
    assertThat(flows.joins("c0/s1/ep0", B)).isFalse();
    assertThat(rioja.ok("trace", A, B)).contains("c0/sw0", "c1/sw1", "Arrives");
    assertThat(rioja.ok("routes c0/sw0 --to", B)).containsPattern("c0/sw0 +0 +- +c1 ");
    Stats before = lab.stats();
    assertThat(rioja.ok("route add", B, "0x0110")).contains("c0 > c1", "c1 > c0");
    assertThat(lab.stats().since(before).routeChanges()).isZero();
    assertThat(rioja.json(RegionRoute[].class, "route list", A, B)).hasSize(1);
    assertThat(rioja.ok("route list c0/s1/ep0")).contains("No routes");
    InTheLab.eventually(() -> rioja.ok("check"));

    assertThat(rioja.ok("route remove", A, B)).contains("withdrawn");
    assertThat(new Flows(dump()).joins(A, B)).isFalse();
    assertThat(rioja.ok("route remove", A, B)).contains("no such route");
    rioja.run("route add", A, "c1/s9/ep0").exits(2);
    rioja.ok("lab cut c0/sw0:6");
    after("lab cut c0/sw1:6");
    assertThat(rioja.run("route add", A, B).exits(1).err()).contains("c0", "c1");
  }

  @Test
  void theCnmsAnswersAsDescribedAndOtherBoardsNameIt() throws Exception {
    String cnms = status().cnms().text();
    Rest rest = new Rest(lab.process(cnms).url(), lab.context().login());
    String pair = "?a=" + A + "&b=" + B;
    for (String line :
        List.of(
            "PUT /region/routes" + pair,
            "POST /region/settle",
            "GET /region",
            "GET /region/routes",
            "GET /region/check",
            "GET /routes",
            "GET /chassis/{chassis}",
            "DELETE /region/routes" + pair)) {
      HttpResponse<String> answer = rest.send(rest.request(line.replace("{chassis}", "c1")));
      JsonNode described = rest.operations().get(line.replace(pair, ""));
      rest.assertFits(
          answer.body(), described.at("/responses/200/content/application~1json/schema"));
    }
    String other = cnms.equals("c0/ctl0") ? "c1/ctl0" : "c0/ctl0";
    rest = new Rest(lab.process(other).url(), lab.context().login());
    assertThat(rest.problem(rest.send(rest.request("GET /region")), 409, "not-primary").primary())
        .hasToString(cnms);
  }

  @Test
  void aFollowerOutlastsItsOnlyAddressAndAnIsolatedChassisIsSilent() throws Exception {
    String cnms = status().cnms().text();
    RiojaClient client =
        RiojaClient.of(List.of(URI.create(lab.process(cnms).url())), lab.context().login());
    List<Event> heard = new CopyOnWriteArrayList<>();
    CompletableFuture<Void> following =
        CompletableFuture.runAsync(
            () -> client.all().follow(1, any -> {}, event -> heard.add(event) && pulls(heard) < 2));
    InTheLab.eventually(() -> assertThat(heard).isNotEmpty());
    after("lab kill " + cnms);
    rioja.ok("lab pull c0/s1");
    rioja.ok("lab pull c1/s1");
    assertThat(following).succeedsWithin(Patience.LIMIT);
    assertThat(heard).doesNotHaveDuplicates();

    String far = status().cnms().text().startsWith("c0") ? "c1" : "c0";
    List.of("/ctl0", "/ctl1").forEach(board -> lab.isolate(far + board));
    assertThat(rioja.merged(NodeView.class, "nodes").silent())
        .singleElement()
        .matches(silence -> silence.chassis().text().equals(far));

    // Reached past its pulled cable, an isolated board hears nobody either.
    String board = far + (cnms.endsWith("ctl0") ? "/ctl1" : "/ctl0");
    JsonNode settings = Outcome.JSON.readTree(lab.boardFile(board).toFile());
    Rest inside =
        new Rest(
            "https://" + settings.at("/settings/rioja.http/listen").asText(),
            lab.context().login());
    String near = far.equals("c0") ? "c1" : "c0";
    inside.problem(inside.send(inside.request("GET /chassis/" + near)), 503, "silent");
  }

  @Test
  void afterAColdStartWithoutEtcdEachChassisIsStillManaged() {
    rioja.ok("lab kill etcd");
    settle();
    assertThat(rioja.items(NodeView.class, "nodes")).hasSize(12);
    rioja.ok("lab pull c1");
    rioja.ok("lab pull c0");
    rioja.ok("lab insert c0");
    rioja.ok("lab insert c1");

    rioja.ok("wait --timeout 2m");

    assertThat(status().cnms()).isNull();
    assertThat(status().chassis()).allMatch(chassis -> chassis.primary() != null);
    assertThat(rioja.ok("nodes --chassis c1")).containsPattern(B + " .* online");
    rioja.ok("trace 0x0210", B);
    assertThat(rioja.run("check").exits(1).err()).contains("etcd");
  }

  private static long pulls(List<Event> events) {
    return events.stream().filter(event -> event.kind().equals("board-removed")).count();
  }

  private Cli remote(String variable, String address) {
    return new Cli(
        Map.of(
            variable,
            address,
            "RIOJA_TOKEN",
            lab.context().login().token(),
            "RIOJA_CREDENTIALS",
            lab.files().client().toString()));
  }
}
