package rioja.kernelrig;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rioja.lab.twin.Blueprints;
import rioja.site.SiteFiles;
import rioja.twin.PortState;
import rioja.twin.Twin;

/**
 * The release's own board on the real {@code /dev/rio_mport0}. It sweeps once a day, so only a
 * port-write can tell it of a board in a slot that was empty.
 */
@Tag("long")
class BoardTest {
  private static final Map<String, Integer> IDS =
      Map.of(
          "c0/ctl0", 0x01,
          "c0/s0/ep0", 0x10,
          "c0/s1/ep0", 0x18,
          "c0/s2/ep0", 0x20,
          "c0/s3/ep0", 0x28);

  /** One on each kind of switch. */
  private static final Map<String, String> PORTS_OF_SLOTS =
      new TreeMap<>(Map.of("c0/s0", "c0/sw0:3", "c0/s1", "c0/sw1:2", "c0/s3", "c0/sw2:2"));

  @Test
  void aBoardBringsUpAChassisAndFollowsItsPortWrites(@TempDir Path scratch) throws Exception {
    String site = Files.readString(Guest.SOURCES.resolve("chassis.yaml"));
    Twin twin = new Twin(Blueprints.of(new SiteFiles().read("chassis.yaml", site)));
    Path files = Files.createDirectories(Guest.filesIn(scratch));
    Guest.run("sh", "-c", "cp \"$(command -v \"${ETCD:-etcd}\")\" \"$0/etcd\"", files.toString());

    try (Guest guest = Guest.boot(twin, "board", scratch)) {
      guest.await("the bring-up", () -> guest.ask(BoardTest::routed));
      assertThat(guest.ask(BoardTest::ids)).isEqualTo(IDS);

      PORTS_OF_SLOTS.forEach(
          (slot, port) -> {
            guest.change(fabric -> fabric.pull(slot));
            guest.await(
                "the lockout of " + port,
                () -> guest.ask(fabric -> fabric.port(port).gate()) == PortState.Gate.LOCKED);
            guest.change(fabric -> fabric.insert(slot));
            guest.await("the return of " + slot, () -> guest.ask(BoardTest::routed));
          });

      assertThat(guest.ask(BoardTest::ids)).isEqualTo(IDS);
      assertThat(guest.ask(Twin::stats).unsafeStates()).isZero();
      assertThat(guest.kernelTrouble()).isEmpty();
    }
  }

  private static boolean routed(Twin twin) {
    return Pairs.cutOff(twin).isEmpty();
  }

  private static Map<String, Integer> ids(Twin twin) {
    return twin.endpoints().stream()
        .collect(Collectors.toMap(name -> name, name -> twin.endpoint(name).id()));
  }
}
