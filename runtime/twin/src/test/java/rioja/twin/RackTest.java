package rioja.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class RackTest {
  private final Twin twin = new Twin(chassis());

  private static Blueprint chassis() {
    Blueprint.Builder chassis =
        Blueprint.withIdBits(16)
            .chip("c0/sw", SwitchModel.CPS_1848)
            .controller("c0/ctl0", "c0/sw:0")
            .chip("c1/sw", SwitchModel.CPS_1848)
            .link("c0/sw:17", "c1/sw:17");
    for (int n : List.of(1, 10)) {
      String slot = "c0/s" + n;
      chassis.add(new Link(new End.Pin("c0/sw", n), new End.Connector(slot, "up"), Training.USUAL));
      chassis.add(
          new Board(
              slot,
              "switched",
              List.of(
                  Part.Switch.of(slot + "/sw", SwitchModel.CPS_1616),
                  Part.Endpoint.payload(slot + "/ep")),
              List.of(
                  new Link(
                      new End.Pin(slot + "/sw", 0), new End.Pin(slot + "/ep", 0), Training.USUAL)),
              Map.of("up", new End.Pin(slot + "/sw", 4))));
      chassis.add(
          new Board(
              slot,
              "plain",
              List.of(Part.Endpoint.payload(slot + "/dsp")),
              List.of(),
              Map.of("up", new End.Pin(slot + "/dsp", 0))));
    }
    return chassis.build();
  }

  private String peer(String port) {
    return twin.peer(port).map(End.Pin::toString).orElse("nothing");
  }

  @Test
  void aBoardComesBackColdAndASlotWithALongerNameStays() {
    twin.poke("c0/s1/ep", Bench.BASE_ID, 0x0105);

    assertThat(twin.pull("c0/s1")).isTrue();
    assertThat(twin.pull("c0/s1")).isFalse();
    assertThat(peer("c0/sw:1")).isEqualTo("nothing");
    assertThat(twin.fitted("c0/s10")).isTrue();

    assertThat(twin.insert("c0/s1")).isTrue();
    assertThat(twin.insert("c0/s1")).isFalse();
    assertThat(peer("c0/sw:1")).isEqualTo("c0/s1/sw:4");
    assertThat(twin.endpoint("c0/s1/ep").id()).isEqualTo(0xFFFF);
  }

  @Test
  void anotherTypeOfBoardMatesWithTheSameConnector() {
    assertThatThrownBy(() -> twin.insert("c0/s1", "plain")).hasMessageContaining("pull it first");
    twin.pull("c0/s1");
    assertThatThrownBy(() -> twin.insert("c0/s1", "odd")).hasMessageContaining("[switched, plain]");

    twin.insert("c0/s1", "plain");

    assertThat(peer("c0/sw:1")).isEqualTo("c0/s1/dsp:0");
  }

  @Test
  void aMovedBoardKeepsItsRegistersAndBothSlotsRemainUsable() {
    twin.pull("c0/s10");
    twin.insert("c0/s10", "plain");
    twin.pull("c0/s10");
    twin.poke("c0/s1/ep", Bench.BASE_ID, 0x0105);

    twin.move("c0/s1", "c0/s10");

    assertThat(peer("c0/sw:1")).isEqualTo("nothing");
    assertThat(peer("c0/sw:10")).isEqualTo("c0/s10/sw:4");
    assertThat(peer("c0/s10/sw:0")).isEqualTo("c0/s10/ep:0");
    assertThat(twin.endpoint("c0/s10/ep").id()).isEqualTo(0x0105);

    twin.insert("c0");
    assertThat(twin.endpoints()).containsExactlyInAnyOrder("c0/ctl0", "c0/s1/ep", "c0/s10/ep");
    twin.pull("c0/s10");
    twin.insert("c0/s10");
    assertThat(peer("c0/sw:10")).isEqualTo("c0/s10/dsp:0");
    assertThat(peer("c0/s1/sw:0")).isEqualTo("c0/s1/ep:0");
  }

  @Test
  void aBoardCanArriveHoldingAnId() {
    twin.pull("c0/s1");

    twin.insertHolding("c0/s1", "c0/s1/ep", 0x0150);

    assertThat(twin.endpoint("c0/s1/ep"))
        .isEqualTo(new EndpointState(0x0150, OptionalInt.of(0x0150), false, false, 0xFFFF));
  }

  @Test
  void anAdapterOutlastsItsChassisBeingPulled() {
    Adapter adapter = twin.adapter("c0/ctl0");

    twin.pull("c0");
    assertThat(twin.switches()).containsExactly("c1/sw");
    assertThatThrownBy(() -> adapter.readLocal(0)).isInstanceOf(IllegalStateException.class);

    twin.insert("c0");
    assertThat(adapter.readLocal(Bench.BASE_ID)).isEqualTo(0xFF_FFFF);
    assertThat(peer("c1/sw:17")).isEqualTo("c0/sw:17");
  }

  @Test
  void aCutOutlastsAChangeOfBoard() {
    twin.cut("c0/s1/sw:4");
    twin.pull("c0/s1");
    twin.insert("c0/s1");
    assertThat(peer("c0/sw:1")).isEqualTo("nothing");

    twin.mend("c0/sw:1");
    assertThat(peer("c0/sw:1")).isEqualTo("c0/s1/sw:4");
  }

  @Test
  void aNewCableDisplacesTheOld() {
    twin.recable("c1/sw:17", "c0/sw:5");

    assertThat(peer("c0/sw:5")).isEqualTo("c1/sw:17");
    assertThat(peer("c0/sw:17")).isEqualTo("nothing");
  }

  @Test
  void wrongNamesAreRefusedWithTheirCause() {
    assertThatThrownBy(() -> twin.pull("c0/s2")).hasMessageContaining("no chassis, slot or device");
    assertThatThrownBy(() -> twin.cut("c0/sw:18")).hasMessageContaining("has no port 18");
    assertThatThrownBy(() -> twin.cut("c0/sw:5")).hasMessageContaining("no link at c0/sw:5");
    assertThatThrownBy(() -> twin.cut("c0/sw")).hasMessageContaining("does not name a port");
    assertThatThrownBy(() -> twin.adapter("c0/sw")).hasMessageContaining("no controller");
  }

  @Test
  void aBlueprintCannotUseAPortTwice() {
    Blueprint twice =
        Blueprint.withIdBits(8)
            .chip("sw", SwitchModel.STANDARD)
            .payload("a", "sw:1")
            .payload("b", "sw:1")
            .build();

    assertThatThrownBy(() -> new Twin(twice)).hasMessage("two links end at sw:1");
  }
}
