package rioja.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.twin.Bench.A;
import static rioja.twin.Bench.BASE_ID;
import static rioja.twin.Bench.BOARD;
import static rioja.twin.Bench.ENABLES;
import static rioja.twin.Bench.HOST;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RouteWatchTest {
  private static final int RING = 5;
  private static final int CLOCKWISE = 1;

  /** Switches in a ring with a chord, each with a controller that writes to it at hop 0. */
  private static Twin ring() {
    Blueprint.Builder ring = Blueprint.withIdBits(16);
    for (int n = 0; n < RING; n++) {
      ring.chip("sw" + n, SwitchModel.CPS_1616).controller("ep" + n, "sw" + n + ":3");
      ring.link("sw" + n + ":1", "sw" + (n + 1) % RING + ":2");
    }
    Twin twin = new Twin(ring.link("sw0:0", "sw2:0").build());
    IntStream.range(0, RING).forEach(n -> bringUp(twin, n));
    return twin;
  }

  private static void bringUp(Twin twin, int n) {
    twin.poke("sw" + n, 0x78, 0xDF);
    twin.poke("sw" + n, 0xE0_0404, 0xDD);
    IntStream.range(0, 4).forEach(port -> twin.poke("sw" + n, 0x15C + 0x20 * port, ENABLES));
    twin.poke("ep" + n, BASE_ID, 0x100 + n);
    twin.poke("ep" + n, Bench.GENERAL_CONTROL, Bench.MASTER);
    twin.poke("ep" + n, 0x15C, ENABLES);
  }

  private static void write(Twin twin, int n, int offset, int value) {
    twin.adapter("ep" + n % RING).write(0, 0, offset, value);
  }

  @Test
  void fiveFlowsOfTwoHopsClockwiseCloseACycleWithTheLastWrite() {
    Twin twin = ring();
    for (int n = 0; n < RING; n++) {
      assertThat(twin.isSafe()).isTrue();
      int entry = 0xE0_0000 + 4 * ((n + 2) % RING);
      write(twin, n + 2, entry, 3);
      write(twin, n + 1, entry, CLOCKWISE);
      write(twin, n, entry, CLOCKWISE);
    }

    assertThat(twin.isSafe()).isFalse();
    assertThat(twin.stats()).isEqualTo(new Stats(15, 15, 1, 0));

    twin.cut("sw0:1");
    assertThat(twin.isSafe()).isTrue();
    twin.mend("sw0:1");
    assertThat(twin.isSafe()).isFalse();
    assertThat(twin.stats().unsafeStates()).as("a fault is not a write").isOne();
  }

  @Test
  void theVerdictsAgreeWithANaiveJudgeOnRandomChanges() throws JsonProcessingException {
    long unsafeWrites = 0;
    long recoveries = 0;
    for (long seed = 0; seed < 25; seed++) {
      Random random = new Random(seed);
      Twin twin = ring();
      NaiveJudge before = new NaiveJudge(twin.dump());
      for (int step = 0; step < 200; step++) {
        long counted = twin.stats().unsafeStates();
        boolean byWrite = random.nextInt(25) > 0;
        if (byWrite) {
          writeAtRandom(twin, random);
        } else {
          breakAtRandom(twin, random);
        }
        NaiveJudge after = new NaiveJudge(twin.dump());
        assertThat(twin.isSafe()).as("seed %d, step %d", seed, step).isEqualTo(after.safe());
        assertThat(twin.stats().unsafeStates() - counted)
            .as("seed %d, step %d", seed, step)
            .isEqualTo(byWrite && after.newlyUnsafeSince(before) ? 1 : 0);
        recoveries += after.safe() && !before.safe() ? 1 : 0;
        before = after;
      }
      unsafeWrites += twin.stats().unsafeStates();
    }
    assertThat(unsafeWrites).isGreaterThan(50);
    assertThat(recoveries).isGreaterThan(25);
  }

  private static void writeAtRandom(Twin twin, Random random) {
    int n = random.nextInt(RING);
    int entry = 4 * random.nextInt(RING + 1);
    int port = random.nextInt(4);
    int exit = random.nextInt(4);
    int gate = random.nextInt(4) == 0 ? 0 : ENABLES;
    switch (random.nextInt(12)) {
      case 0 -> write(twin, n, 0x15C + 0x20 * port, gate);
      case 1 -> twin.adapter("ep" + n).writeLocal(0x15C, gate);
      case 2 -> twin.adapter("ep" + n).writeLocal(BASE_ID, exit == 0 ? 0xFE : 0x100 + entry / 4);
      case 3 -> write(twin, n, 0x78, gate == 0 ? exit : 0xDF);
      case 4 -> write(twin, n, 0xE0_0404, gate == 0 ? exit : 0xDD);
      case 5, 6, 7 -> write(twin, n, 0xE1_0000 + 0x1000 * port + entry, exit);
      default -> write(twin, n, 0xE0_0000 + entry, exit);
    }
  }

  private static void breakAtRandom(Twin twin, Random random) {
    int n = random.nextInt(RING);
    String trunk = "sw" + n + ":" + random.nextInt(3);
    switch (random.nextInt(4)) {
      case 0 ->
          twin.recable(trunk, "sw" + (n + 1 + random.nextInt(4)) % RING + ":" + random.nextInt(3));
      case 1 -> twin.peer(trunk).ifPresent(far -> twin.cut(trunk));
      case 2 -> {
        twin.pull("ep" + n);
        twin.reset("sw" + n);
        twin.insert("ep" + n);
        bringUp(twin, n);
      }
      default -> twin.setRoute("sw" + n, Twin.ALL_PORTS, 0x100 + random.nextInt(RING), CLOCKWISE);
    }
  }

  @Test
  void routeChangesCountAssignedIdsWhoseExitMoved() {
    Bench bench = Bench.working(SwitchModel.CPS_1848);
    bench.write(0, 0xE0_0000 + 4 * 5, 3);
    bench.write(0, 0xE0_0000 + 4 * 6, 3);
    bench.write(0, 0xE0_0400 + 4 * 0xFF, 3);
    assertThat(bench.twin.stats().routeChanges()).as("unchanged, unheld and probe").isZero();

    bench.write(0, 0xE1_9000 + 4 * 5, 4);
    assertThat(bench.twin.stats().routeChanges()).as("one ingress port").isOne();

    bench.write(0, 0xE0_0400 + 4, 12);
    assertThat(bench.twin.stats().routeChanges()).as("a domain of two").isEqualTo(3);
  }

  @Test
  void aDumpKeepsTheIdOfAControllerThatBorrowsAnother() {
    Bench bench = Bench.working(SwitchModel.CPS_1848);
    String before = bench.twin.dump();

    bench.host.writeLocal(BASE_ID, Bench.baseId(0xFE));
    assertThat(bench.twin.dump()).isEqualTo(before);

    bench.twin.reset(HOST);
    assertThat(bench.twin.endpoint(HOST).assignedId()).isEmpty();
  }

  @Test
  void aDumpListsOwnTablesAndLeavesOutWhatCarriesNoData() {
    Bench bench = Bench.working(SwitchModel.RXS_1632);
    bench.twin.setRoute(A, 9, bench.boardId, Twin.DROP);
    bench.setControl(BOARD + ":0", 0);

    assertThat(bench.twin.dump())
        .isEqualToIgnoringWhitespace(
            """
            {"switches": [{"name": "c0/a", "ports": 16}, {"name": "c0/b", "ports": 16}],
             "endpoints": [{"name": "c0/ctl0", "id": 257}],
             "links": [["c0/a:1", "c0/ctl0:0"], ["c0/a:3", "c0/b:7"]],
             "tables": {"c0/a": [{"routes": [[257, 257, 1], [261, 261, 3]]},
                                 {"ingress": [9], "routes": [[257, 257, 1]]}],
                        "c0/b": [{"routes": [[257, 257, 7], [261, 261, 2]]}]}}
            """);
  }
}
