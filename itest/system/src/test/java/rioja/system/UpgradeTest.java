package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.ChassisStatus;
import rioja.cluster.records.Event;
import rioja.cluster.upgrade.BoardPlan;
import rioja.fabric.DeviceName;
import rioja.lab.Release;
import rioja.lab.etcd.EtcdKeys;
import rioja.twin.Stats;

/** What a good release does to a running chassis. */
class UpgradeTest extends Upgrading {
  private static final String CLUSTER_API = "bundles/cluster/api/src/main/java/rioja/cluster/";
  private static final String STANDARD_DRIVER =
      "bundles/fabric/switch-standard/src/main/java/rioja/driver/standard/";

  /** Says in the log which bundles stop. It uses nothing that could make it restart. */
  private static final String WITNESS =
      """
      context.addBundleListener((SynchronousBundleListener) event -> {
        if (event.getType() == BundleEvent.STOPPED) System.err.println("stopped: " + event.getBundle().getSymbolicName());
      });
      """;

  @Test
  void u1_exactlyThePlannedBundlesRestartAndThePrimaryKeepsItsRole() throws Exception {
    up(Sites.USUAL);
    Path witness = Forge.blank(home, "witness").onStart(WITNESS).jar();
    ChassisStatus roles = roles();
    List<Long> pids = pids();
    Stats before = lab.stats();
    rioja.ok("upgrade apply --in-place", release("1.0.0", witness));
    Path nms = successor(NMS);

    assertThat(applyAsPlanned(release("1.1.0", witness, nms))).containsExactly(NMS);
    assertThat(applyAsPlanned(release("1.2.0", witness, nms, successor("rioja.cluster.api"))))
        .contains("rioja.cluster.api", NMS, "rioja.role", "rioja.store", "rioja.updater")
        .doesNotContain("rioja.driver.cps", "rioja.mport.twin");

    settle();
    assertThat(roles()).isEqualTo(roles);
    assertThat(pids()).isEqualTo(pids);
    assertNoRouteChangedSince(before);
    assertThat(log(roles.primary().text())).contains(greeting(NMS), greeting("rioja.cluster.api"));

    Path throwing =
        Forge.from(home, NMS).onStart("if (true) throw new Exception(\"out of order\");").jar();
    assertThat(rioja.run("upgrade apply", release("1.3.0", throwing)).exits(1).out())
        .contains("rolled back", "out of order");
    assertThat(rioja.run("upgrade apply", home.resolve("rioja-1.0.0.jar")).exits(1).err())
        .contains("--allow-downgrade");
    awaitAllRun(2, "1.2.0");
    assertThat(roles().term()).isEqualTo(roles.term());
  }

  @Test
  @Tag("long")
  void u2_anOptionalImportIsWiredAndTheUpdaterIsReplacedOrPutBack() throws Exception {
    up(Sites.USUAL);
    String probe =
        "try { Class.forName(\"extra.Extra\"); System.err.println(\"extra is there\"); } catch (ClassNotFoundException e) {}";
    Path importer =
        Forge.blank(home, "importer")
            .header("Import-Package", "extra;resolution:=optional")
            .onStart(probe)
            .jar();
    Path exporter =
        Forge.blank(home, "exporter")
            .header("Export-Package", "extra;version=\"1.0\"")
            .compile("package extra;\npublic class Extra {}")
            .jar();
    rioja.ok("upgrade apply", release("1.0.0", importer));
    Path both = release("1.1.0", importer, exporter, successor("rioja.updater"));

    assertThat(rioja.ok("upgrade plan", both))
        .containsPattern("importer +restart +it can now import extra from exporter");
    rioja.ok("upgrade apply", both);

    assertThat(SharedLab.CONTROLLERS)
        .allSatisfy(
            board -> assertThat(log(board)).contains("extra is there", greeting("rioja.updater")));
    String bundles = rioja.ok("bundles");
    Path deaf = Forge.from(home, "rioja.updater").header("Service-Component", "").jar();
    assertThat(
            rioja
                .run("upgrade apply --deadline 30s", release("1.2.0", deaf, successor(NMS)))
                .exits(1)
                .out())
        .contains("rioja.updater no longer has a working component");
    assertThat(rioja.ok("bundles")).isEqualTo(bundles);
  }

  @Test
  @Tag("long")
  void aNewStoredFormatAndMessageFieldRunMixedAndAreUndoneWithNoLoss() throws Exception {
    up(Sites.USUAL);
    Path reading = release("2.0.0", clusterApi(1));
    Path writing = release("3.0.0", clusterApi(2));
    assertThat(rioja.run("upgrade plan", writing).exits(1).err())
        .contains("cannot read the format records/2");
    rioja.ok("upgrade apply --boards", roles().standby(), reading);
    rioja.ok("switchover");
    after("lab pull c0/s0");
    assertThat(stored("/rioja/journals/")).contains("\"urgency\":7");
    assertThat(SharedLab.CONTROLLERS)
        .allSatisfy(board -> assertThat(eventsThrough(board)).contains("board-removed"));
    rioja.ok("upgrade apply", reading);

    rioja.ok("upgrade apply --in-place --boards", roles().primary(), writing);
    rioja.ok("apply", Sites.save(home, Sites.RELABELLED));
    Path token = Files.writeString(home.resolve("token"), rioja.ok("user add carol --role viewer"));
    after("lab pull c0/s1");
    assertThat(stored("/rioja/site/current")).startsWith("{\"format\":2");
    List<Event> events = rioja.items(Event.class, "events --limit 1000");
    String backup = rioja.ok("backup");
    Stats before = lab.stats();
    rioja.ok("upgrade undo");

    awaitAllRun(2, "2.0.0");
    settle();
    assertThat(rioja.items(Event.class, "events --limit 1000")).containsAll(events);
    assertThat(rioja.ok("backup")).isEqualTo(backup).contains("Sonar");
    assertThat(rioja.ok("whoami --token-file", token)).contains("carol");
    assertNoRouteChangedSince(before);
    assertThat(rioja.run("upgrade plan", release("4.0.0")).exits(1).err())
        .contains("which this region has stored");
  }

  @Test
  @Tag("long")
  void aCustomersDriverIsShippedAsAFeatureThatComesAndGoesLive() throws Exception {
    up(Files.readString(Release.locate().example("mixed")));
    List<String> sources = new ArrayList<>();
    for (String file : List.of("StandardDriver", "StandardEvents", "StandardRoutes")) {
      sources.add(
          Forge.source(
                  STANDARD_DRIVER + file + ".java",
                  "package rioja.driver.standard",
                  "package com.acme")
              .replaceAll("import org\\..*|@Component|@Nullable", "")
              .replace("\"standard\"", "\"acme\"")
              .replace(
                  "? Match.GENERIC", "&& (identity.register() & 0xFFFF) != 0x38 ? Match.EXACT"));
    }
    Path driver =
        Forge.blank(home, "com.acme.driver")
            .header("DynamicImport-Package", "rioja.*")
            .compile(sources.toArray(String[]::new))
            .onStart(
                "context.registerService(rioja.fabric.driver.SwitchDriver.class, new com.acme.StandardDriver(), null);")
            .jar();
    Stats before = lab.stats();
    rioja.ok("upgrade apply", release("1.0.0", "acme=" + driver));
    String primary = roles().primary().text();
    String standby = roles().standby().text();
    assertThat(rioja.ok("switches")).doesNotContain("acme");

    after("feature add acme " + primary);

    assertThat(rioja.ok("switches")).contains("acme");
    assertNoRouteChangedSince(before);
    assertThat(rioja.run("feature remove nms", standby).exits(2).err()).contains("required by");
    assertThat(rioja.run("feature add nmss", standby).exits(2).err()).contains("acme");
    assertThat(rioja.run("feature remove twin", primary).exits(1).err()).contains("switchover");
    rioja.ok("feature remove cnms", standby);
    rioja.ok("feature remove console", standby);
    rioja.ok("feature remove nms", standby);
    InTheLab.eventually(() -> assertThat(roles().standby()).isNull());
    rioja.ok("feature add nms", standby);
    rioja.ok("lab kill", standby);
    after("lab start " + standby);
    assertThat(rioja.ok("bundles --boards", standby)).contains(NMS).doesNotContain("rioja.cnms");

    rioja.ok("feature add acme", standby);
    lab.kill(standby);
    Files.writeString(lab.files().data(new DeviceName(standby)).resolve("slots/a/mark.json"), "");
    lab.start(standby);
    InTheLab.eventually(
        () -> assertThat(rioja.ok("alarms")).contains("the feature acme is left out"));
  }

  private List<String> applyAsPlanned(Path archive) throws Exception {
    String primary = roles().primary().text();
    BoardPlan plan = rioja.json(BoardPlan[].class, "upgrade plan --boards " + primary, archive)[0];
    int known = log(primary).length();
    rioja.ok("upgrade apply --in-place", archive);
    List<String> stopped =
        log(primary)
            .substring(known)
            .lines()
            .filter(line -> line.startsWith("stopped: "))
            .map(line -> line.substring("stopped: ".length()))
            .toList();
    assertThat(plan.changes())
        .map(BoardPlan.Change::bundle)
        .containsExactlyInAnyOrderElementsOf(stopped);
    assertThat(plan.newJvm()).isEmpty();
    Rest rest = new Rest(lab.process(primary).url(), lab.context().login());
    rest.assertFits(Outcome.JSON.writeValueAsString(plan), "BoardPlan");
    rest.assertFits(
        rest.send(rest.request("GET /upgrade")).body(),
        rest.operations()
            .get("GET /upgrade")
            .at("/responses/200/content/application~1json/schema"));
    return stopped;
  }

  /** Its events have one more field, in etcd and between boards, and it reads two formats. */
  private Path clusterApi(int writes) throws IOException {
    return Forge.from(home, "rioja.cluster.api")
        .header("Rioja-Reads", "records/1,records/2")
        .header("Rioja-Writes", "records/" + writes)
        .compile(
            Forge.source(
                CLUSTER_API + "records/Event.java",
                "String message) {}",
                "String message) { public int getUrgency() { return 7; } }"),
            Forge.source(
                CLUSTER_API + "store/RecordFormat.java",
                "put(\"format\", VERSION).setAll(fields)",
                writes == 1
                    ? "put(\"format\", 1).setAll(fields)"
                    : "put(\"format\", 2).set(\"body\", fields)",
                "fields.path(\"format\").asInt() == VERSION",
                "List.of(1, 2).contains(fields.path(\"format\").asInt())",
                "treeToValue(fields, type)",
                "treeToValue(fields.has(\"body\") ? fields.get(\"body\") : fields, type)"))
        .jar();
  }

  private String stored(String prefix) {
    return lab.keys(prefix).stream().map(EtcdKeys.Entry::value).collect(Collectors.joining());
  }

  private String eventsThrough(String board) throws Exception {
    Rest rest = new Rest(lab.process(board).url(), lab.context().login());
    return rest.send(rest.request("GET /events?limit=100")).body();
  }
}
