package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.coordination.federation.ManagedChassis;
import rioja.coordination.federation.Member;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.platform.Json;

class ClashesTest {
  private final World world = World.apart(1, 4);
  private final Region r0 = world.region(0);
  private final Region r1 = world.region(1);
  private final Region r2 = world.region(2);
  private final Region r3 = world.region(3);

  @BeforeEach
  void joinTwo() {
    r0.chassis = List.of(chassis("c0", 1, 0x00));
    r1.chassis = List.of(chassis("c1", 2, 0x10));
    world.await(world.join(r1, r0));
  }

  @ParameterizedTest
  @CsvSource({
    "c0, 9, 0x90, c0 of region r0 both have the name c0",
    "c9, 1, 0x90, c0 of region r0 both have the number 1",
    "c9, 9, 0x03, c0 of region r0 both have the ID 0x03",
    "c1, 9, 0x90, c1 of region r1 both have the name c1",
    "c9, 2, 0x90, c1 of region r1 both have the number 2",
    "c9, 9, 0x0D, c1 of region r1 both have the ID 0x10"
  })
  void aClashWithAnyMemberNamesBothAndLeavesTheNewcomerAsItWas(
      String name, int number, int firstId, String clash) {
    r2.chassis = List.of(chassis("c8", 8, 0x80), chassis(name, number, firstId));
    Vote before = r2.vote;

    assertRefused(r2, "chassis " + name + " of region r2 and chassis " + clash);
    assertThat(r2.vote).isSameAs(before);
    assertThat(r0.state().members()).hasSize(2);

    r2.chassis = List.of(chassis("c9", 9, 0x90));
    world.await(world.join(r2, r0));
    world.await(world.join(r2, r0));
    assertThat(r0.state().members()).hasSize(3);
  }

  @Test
  void aSilentMembersLatestChassisAreRemembered() {
    r2.chassis = List.of(chassis("c2", 3, 0x20));
    world.await(world.join(r2, r0));
    world.pass(10_000);
    r2.chassis = List.of(chassis("c5", 5, 0x50));
    world.pass(10_000);
    r2.crash();
    r0.crash();
    r0.start();
    world.pass(20_000);

    r3.chassis = List.of(chassis("c3", 5, 0x30));
    assertRefused(r3, "c5 of region r2 both have the number 5");
    r3.chassis = List.of(chassis("c2", 3, 0x20));
    world.await(world.join(r3, r0));
  }

  @Test
  void ofTwoThatClashAndJoinAtOnceOneIsRefused() {
    r2.chassis = List.of(chassis("c2", 3, 0x20));
    r3.chassis = List.of(chassis("c3", 3, 0x30));
    CompletableFuture<Void> both = CompletableFuture.allOf(world.join(r2, r0), world.join(r3, r0));

    assertThatThrownBy(() -> world.await(both)).hasMessageContaining("both have the number 3");
    assertThat(r0.state().members()).hasSize(3);
  }

  @Test
  void aMemberSurvivesJsonAndAnOlderReleasesHasNoChassis() throws IOException {
    ObjectMapper json = Json.newMapper();
    Member member = new Member(r1.name, r1.boards, r1.chassis);

    assertThat(json.readValue(json.writeValueAsString(member), Member.class)).isEqualTo(member);
    assertThat(json.readValue("{\"region\": \"r1\", \"seats\": []}", Member.class).chassis())
        .isEmpty();
  }

  private void assertRefused(Region newcomer, String words) {
    assertThatThrownBy(() -> world.await(world.join(newcomer, r0))).hasMessageContaining(words);
  }

  private static ManagedChassis chassis(String name, int number, int firstId) {
    List<DeviceId> ids = IntStream.range(firstId, firstId + 4).mapToObj(DeviceId::new).toList();
    return new ManagedChassis(new ChassisName(name), number, IdSize.BITS_8, ids);
  }
}
