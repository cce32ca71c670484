package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.ChassisStatus;
import rioja.fabric.Term;
import rioja.lab.host.Child;

/** However the role moves, no route does. */
class TakeoverTest extends InTheLab {
  @Test
  void aSwitchoverSwapsTheRolesAndTheirKeysAndFencesNobody() {
    Term term = roles().term();

    ChassisStatus swapped = rioja.json(ChassisStatus.class, "switchover c0");

    assertThat(swapped.primary()).hasToString(standby);
    assertThat(swapped.term()).isGreaterThan(term);
    awaitHealth();
    assertThat(roles().standby()).hasToString(primary);
    eventually(() -> assertThat(box()).containsExactly(url(standby), url(primary)));
    assertThat(news()).contains("elected " + standby).noneMatch(e -> e.contains("takeover"));
    assertUndisturbed();
  }

  @Test
  void aPrimaryThatIsToldToStopHandsOverAndIsNotFenced() {
    ProcessHandle process = ProcessHandle.of(lab.process(primary).pid()).orElseThrow();

    process.destroy();

    eventually(() -> assertThat(lab.process(primary).state()).isEqualTo(Child.State.DEAD));
    settle();
    assertThat(roles().primary()).hasToString(standby);
    assertThat(news()).contains("elected " + standby).noneMatch(e -> e.contains("takeover"));
    assertThat(dump().ids()).containsKey(primary);
    assertUndisturbed();
  }

  @Test
  void aFrozenPrimaryIsLockedOutAndThawsAsStandby() {
    after("lab freeze " + primary);

    assertThat(roles().primary()).hasToString(standby);
    assertThat(dump().ids()).doesNotContainKey(primary);
    assertThat(box()).startsWith(url(standby));
    Term term = roles().term();

    rioja.ok("lab thaw", primary);

    awaitHealth();
    assertThat(roles().standby()).hasToString(primary);
    assertThat(roles().term()).isEqualTo(term);
    assertThat(dump().ids()).containsKey(primary);
    assertUndisturbed();
  }

  @Test
  void anIsolatedStandbyIsAnAlarmThatFencesNobodyAndBarsEditsThatItWouldUndo() {
    ChassisStatus before = roles();

    rioja.ok("lab isolate", standby);

    eventually(() -> assertThat(alarms()).contains("heartbeat-ethernet-lost " + standby));
    assertThat(roles()).isEqualTo(before);
    assertThat(dump().ids()).containsKeys(primary, standby);
    assertOnlyHarmlessEditsAreTaken();
    rioja.ok("lab rejoin", standby);
    awaitHealth();
    assertThat(roles()).isEqualTo(before);
    assertUndisturbed();
  }

  @Test
  @Tag("long")
  void anIsolatedPrimaryHandsOverAndIsNotFenced() {
    rioja.ok("lab isolate", primary);

    eventually(() -> assertThat(roles().primary()).hasToString(standby));
    eventually(() -> assertThat(alarms()).contains("heartbeat-ethernet-lost " + primary));
    assertThat(dump().ids()).containsKeys(primary, standby);
    rioja.ok("lab rejoin", primary);
    awaitHealth();
    assertThat(roles().primary()).hasToString(standby);
    assertThat(news()).noneMatch(event -> event.contains("takeover"));
    assertUndisturbed();
  }

  @Test
  void twoTakeoversInARowRaiseTheTermEachTime() {
    Term first = roles().term();

    after("lab kill " + primary);
    Term second = roles().term();
    assertThat(roles().standby()).isNull();
    assertThat(rioja.run("switchover").exits(1).err()).contains("standby");
    rioja.ok("lab start", primary);
    awaitHealth();
    assertThat(roles().term()).isEqualTo(second);
    after("lab kill " + standby);

    assertThat(roles().primary()).hasToString(primary);
    assertThat(List.of(first, second, roles().term())).isSorted().doesNotHaveDuplicates();
    assertThat(news()).containsSubsequence("takeover " + standby, "takeover " + primary);
    eventually(() -> assertThat(alarms()).contains("peer-silent " + standby));
    eventually(() -> assertThat(box()).containsExactly(url(primary)));
    assertUndisturbed();
  }

  @Test
  void aLockedOutBoardWhoseOnlyPeerDiedFreesItsOwnPort() {
    after("lab kill " + primary);
    assertThat(dump().ids()).doesNotContainKey(primary);
    Term term = roles().term();
    rioja.ok("lab kill", standby);
    assertThat(rioja.run("wait --timeout 500ms").exits(1).err()).contains("timed out", "c0");

    after("lab start " + primary);

    assertThat(roles().primary()).hasToString(primary);
    assertThat(roles().term()).isGreaterThan(term);
    assertThat(dump().ids()).containsKey(primary);
    assertThat(counted().routeChanges()).isZero();
    assertThat(counted().portResets()).isOne();
  }

  private void assertOnlyHarmlessEditsAreTaken() {
    long revision = revision();
    Path renumbered = save(Sites.RENUMBERED);
    eventually(() -> rioja.run("apply --dry-run --disruptive", renumbered).exits(1));

    assertThat(rioja.run("apply --disruptive", renumbered).exits(1).err())
        .contains("cannot reach etcd", "stop it");
    for (String site :
        List.of(
            Sites.edited("ctl0..1: 0x00", "ctl0..1: 0x02"),
            Sites.edited("[sw0..1:2, ctl0..1]", "[sw0..1:3, ctl0..1]"),
            Sites.edited("sw0..1:2, ctl0..1", "sw0:2, ctl0").replace("ctl0..1", "ctl0"))) {
      assertThat(rioja.run("apply", save(site)).exits(1).err()).contains("cannot reach etcd");
    }
    assertThat(revision()).isEqualTo(revision);
    rioja.ok("apply", save(Sites.RELABELLED));
  }

  private void assertUndisturbed() {
    assertThat(counted().routeChanges()).isZero();
    assertThat(counted().portResets()).isZero();
  }
}
