package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.system.LockRuns.HOLD;
import static rioja.system.LockRuns.awaitClaims;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import rioja.client.HeldLock;
import rioja.client.LockClient;
import rioja.client.RegionStatus;
import rioja.coordination.lock.Fence;
import rioja.coordination.lock.LockName;
import rioja.lab.host.Patience;
import rioja.system.LockRuns.Run;

/** Locks in a federation of one. */
class LocksTest extends InTheLab {
  private static final LockName FIBRES = new LockName("fibres");
  private static final String CLAIM = " /locks/{lock}/claims/{claim}";

  @RegisterExtension final LockRuns runs = new LockRuns();

  private Rest rest;

  @Test
  void aLockIsTakenByCommandAndByRest() throws Exception {
    aCommandGetsItsArgumentsAndItsFenceAndGivesItsStatus();
    wrongInputIsRefused();
    theApiAnswersAsDescribed();
    assertThat(rioja.ok("audit")).doesNotContain("/locks/");
  }

  @Test
  @Tag("long")
  void aSignalEndsTheCommandBeforeTheLockIsReleased() throws Exception {
    String lingers = "trap 'echo stopping; cat; exit' TERM; sleep 600 & echo $!; wait";
    Run holder = runs.start(rioja, "fibres", lingers);
    long child = Long.parseLong(holder.line());
    Run waiter = runs.start(rioja, "fibres", HOLD);
    awaitClaims(rioja, 2);

    waiter.process().toHandle().destroy();
    assertThat(waiter.outcome().exits(143).out()).isEmpty();
    holder.process().toHandle().destroy();

    assertThat(holder.line()).isEqualTo("stopping");
    assertThat(rioja.ok("locks")).contains("held").doesNotContain("waiting");
    holder.finish().exits(143);
    assertThat(rioja.ok("locks")).contains("No claims");
    assertEnded(child);
  }

  @Test
  @Tag("long")
  void aFrozenCnmsCostsTheHolderItsCommandButNotTheWaiterItsTurn() throws Exception {
    String deaf = "trap '' TERM; echo $RIOJA_FENCE; sleep 600 & echo $!; wait";
    Run holder = runs.start(rioja, "fibres", deaf);
    Fence first = holder.fence();
    long child = Long.parseLong(holder.line());
    Run waiter = runs.start(rioja, "fibres", HOLD);
    awaitClaims(rioja, 2);

    lab.freeze(cnms());

    assertThat(waiter.fence()).isGreaterThan(first);
    assertEnded(child);
    assertThat(holder.outcome().exits(1).err()).contains("the lock fibres was lost");
    waiter.finish().exits(0);
  }

  @Test
  @Tag("long")
  void aClientThatDiesLosesItsLockOrItsPlace() throws Exception {
    rest = new Rest(url(cnms()), lab.context().login());
    assertThat(send("PUT /locks/fibres/claims/holds", "").body()).contains("HELD");
    assertThat(send("PUT /locks/fibres/claims/waits?waitMillis=0", "").body()).contains("WAITING");

    awaitClaims(rioja, 0);

    rest.problem(send("POST /locks/fibres/claims/holds/renew", ""), 404, "not-found");
  }

  @Test
  @Tag("long")
  void aHundredWaitersTakeTurnsAndNeverDisturbTheHolder() throws Exception {
    LockClient locks = lab.client().locks();
    List<Fence> turns = new CopyOnWriteArrayList<>();
    List<Future<?>> waiters = new ArrayList<>();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      Run holder = runs.start(rioja, "fibres", HOLD);
      turns.add(holder.fence());
      for (int i = 0; i < 100; i++) {
        waiters.add(threads.submit(() -> takeTurn(locks, turns)));
      }
      // Longer than a claim lasts that is not asked for again.
      eventually(
          () ->
              assertThat(locks.list().claims())
                  .hasSize(101)
                  .allMatch(claim -> claim.forMillis() > 10_000));
      holder.finish().exits(0);
      for (Future<?> waiter : waiters) {
        waiter.get();
      }
    } finally {
      threads.shutdownNow();
    }

    assertThat(turns).hasSize(101).isSorted().doesNotHaveDuplicates();
  }

  private void aCommandGetsItsArgumentsAndItsFenceAndGivesItsStatus() throws Exception {
    String atFile = "@" + Files.writeString(folder.resolve("words"), "expanded");
    List<String> odd = List.of(atFile, "--help", "--", "", "\"a b\"", "${HOME}", "*");
    String script = HOLD + "; printf '%s\\n' $RIOJA_LOCK $LC_ALL \"$@\"; exit 7";
    Run run = runs.start(rioja, "fibres --json", script, odd.toArray());
    Fence fence = run.fence();

    assertThat(rioja.ok("locks")).containsPattern("fibres +held +" + fence + " .* pid \\d+: sh\n");
    assertThat(rioja.run("lock run fibres --timeout 200ms -- true").exits(1).err())
        .contains("the lock fibres was not granted in time");

    List<String> lines = run.finish().exits(7).out().lines().toList();
    assertThat(lines).startsWith("fibres", "C").containsSequence(odd);
    assertThat(lines)
        .endsWith("{\"lock\":\"fibres\",\"fence\":\"%s\",\"status\":7}".formatted(fence));
    assertThat(rioja.ok("locks")).contains("No claims");
  }

  private void wrongInputIsRefused() throws Exception {
    Path graph =
        Files.writeString(folder.resolve("costs"), "{\"roots\": [\"nowhere\"], \"links\": []}");

    assertBad("lock run a/b -- true", "a lock's name is");
    assertBad("lock run fibres", "then the command");
    assertBad("lock run fibres true --json", "then --");
    assertBad("lock run fibres -- " + folder.resolve("absent"), "cannot run");
    assertBad("locks provider Token", "lower-case");
    assertBad("region join nowhere", "neither a saved context nor");
    assertBad("region go-alone", "held here and there at once");
    assertBad("region costs " + graph, "the roots must be the members");
    assertThat(rioja.ok("locks")).contains("No claims");
  }

  private void theApiAnswersAsDescribed() throws Exception {
    String cnms = cnms();
    rest = new Rest(url(cnms.equals(primary) ? standby : primary), lab.context().login());
    assertThat(rest.problem(send("PUT /locks/a/claims/a", ""), 409, "not-primary").primary())
        .hasToString(cnms);
    rest = new Rest(url(cnms), lab.context().login());

    assertThat(described("PUT" + CLAIM, "first").at("/hold/claim/owner").asText())
        .isEqualTo("root");
    assertThat(described("PUT" + CLAIM + "?waitMillis=0", "next").get("state").asText())
        .isEqualTo("WAITING");
    assertThat(described("GET /locks", "").get("claims")).hasSize(2);
    described("POST" + CLAIM + "/renew", "first");
    assertThat(described("DELETE" + CLAIM, "next").get("removed").asBoolean()).isTrue();
    assertThat(described("DELETE" + CLAIM, "first").get("removed").asBoolean()).isTrue();
    assertThat(described("DELETE" + CLAIM, "first").get("removed").asBoolean()).isFalse();
    described("GET /federation", "");
    String secret = described("GET /federation/card", "").get("federation").asText();

    rest.problem(send("PUT /locks/a/claims/a?waitMillis=10001", ""), 400, "bad-input");
    rest.problem(send("PUT /locks/a/claims/a?owner=a%0Ab", ""), 400, "bad-input");
    for (String body : List.of("", "null", "{}", "[null]", "[{\"a\":\"x\",\"b\":\"y\"}]", secret)) {
      for (String line : List.of("POST /federation/members", "PUT /federation/costs")) {
        assertThat(rest.problem(send(line, body), 400, "bad-input").detail())
            .startsWith("the body is not")
            .doesNotContain(secret);
      }
    }
  }

  private JsonNode described(String operation, String claim) throws Exception {
    HttpResponse<String> response =
        send(operation.replace("{lock}", "fibres").replace("{claim}", claim), "");
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    JsonNode description = rest.operations().get(operation.split("\\?")[0]);
    rest.assertFits(
        response.body(), description.at("/responses/200/content/application~1json/schema"));
    return Outcome.JSON.readTree(response.body());
  }

  private HttpResponse<String> send(String line, String body) throws Exception {
    return rest.send(rest.request(line, BodyPublishers.ofString(body)));
  }

  private void assertBad(String line, String words) {
    assertThat(rioja.run(line).exits(2).err()).contains(words);
  }

  private String cnms() {
    rioja.ok("wait --timeout 2m");
    return rioja.json(RegionStatus.class, "status").cnms().text();
  }

  private static void takeTurn(LockClient locks, List<Fence> turns) {
    try (HeldLock held = locks.acquire(FIBRES, "waiter", Patience.LIMIT)) {
      turns.add(held.fence());
    }
  }

  /** An orphan that nobody has reaped still counts as alive, but has no program. */
  private static void assertEnded(long pid) {
    assertThat(ProcessHandle.of(pid).flatMap(process -> process.info().command())).isEmpty();
  }
}
