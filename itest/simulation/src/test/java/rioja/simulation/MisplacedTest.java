package rioja.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.cluster.records.Alarm;
import rioja.twin.Access;

/** A board whose switch contradicts its name. In the triangle, ctl1 belongs at c0/sw1:3. */
class MisplacedTest extends Scenario {
  @ParameterizedTest
  @CsvSource({
    "c0/sw1:6, it is wired to port 6",
    "c0/sw2:3, it is wired to another switch",
  })
  void aSpareOnAnotherPortWritesNothingAndIsNoStandby(String port, String contradiction) {
    bringUp(Sites.TRIANGLE);
    Controller spare = rig.controller(1);
    assertThat(standby()).isEqualTo(spare);
    spare.kill();
    primary().kill();
    twin.recable("c0/ctl1:0", port);
    twin.reset("c0/ctl1");
    mark();

    assertWritesNothing(spare, contradiction);
  }

  @Test
  void aBoardInAnotherChassisWritesNothingUntilTheSwitchesAreReset() {
    bringUp(Sites.TRIANGLE);
    rig.controllers().forEach(Controller::kill);
    rig.apply(Sites.TRIANGLE.replace("number: 1", "number: 2"));
    Controller stranger = rig.controller(1);
    stranger.savedPlace = Optional.empty();

    assertWritesNothing(stranger, "tagged for chassis number 1, not 2");

    twin.switches().forEach(twin::reset);
    rig.await("it to lead", stranger::managing);
  }

  @Test
  void aChassisThatWasRenumberedWhileItsControllersWereDownIsStillTheirs() {
    bringUp(Sites.TRIANGLE);
    rig.controllers().forEach(Controller::kill);
    rig.apply(Sites.TRIANGLE.replace("number: 1", "number: 2"));

    rig.startAll();

    converge();
  }

  @Test
  void aPrimaryThatAnEditMisplacesHandsOverWithNoLockout() {
    bringUp(Sites.TRIANGLE);
    Controller first = primary();

    rig.apply(
        Sites.TRIANGLE.replace("[sw0..1:3, ctl0..1]", "[sw0:6, ctl0]\n      - [sw1:3, ctl1]"));
    rig.run(5000);

    assertThat(primary()).isNotEqualTo(first);
    assertThat(primary().role().standby()).isNull();
    assertThat(events()).noneMatch(event -> event.startsWith("takeover"));
  }

  @Test
  void aStandbyThatMissesAnEditWhichRetagsItsSwitchStillTakesOver() {
    bringUp(Sites.TRIANGLE);
    Controller standby = standby();
    standby.missesEdits = true;

    rig.apply(
        Sites.TRIANGLE
            .replace("switches: {sw0..2", "switches: {extra: CPS-1616, sw0..2")
            .replace("- [sw0:1, sw1:2]", "- [sw0:1, sw1:2]\n      - [sw2:6, extra:0]"));
    rig.run(10_000);
    primary().kill();

    rig.await("it to lead", standby::managing);
  }

  private void assertWritesNothing(Controller board, String contradiction) {
    List<Access> writes = new ArrayList<>();
    twin.onWrite(writes::add);

    board.start();
    rig.run(20_000);

    assertThat(writes).isEmpty();
    assertThat(board.role().primary()).isNull();
    assertThat(board.role().standby()).isNull();
    assertThat(board.alarms())
        .singleElement()
        .returns("misplaced-controller", Alarm::kind)
        .satisfies(alarm -> assertThat(alarm.message()).contains(contradiction));
  }
}
