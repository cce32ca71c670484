package rioja.fabric.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.fabric.IdSize;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Device;
import rioja.fabric.site.Site;

class MembersTest {
  private static final Site SITE =
      new Site(IdSize.BITS_16, List.of(chassis("c1", 1), chassis("c10", 2)), List.of(), List.of());

  @ParameterizedTest
  @CsvSource({
    "c1/s1/ep0, c1/s1/ep0",
    "0x0211, c10/s1/ep1",
    "272, c1/s1/ep0",
    "c1/s1, c1/s1/ep0 c1/s1/ep1",
    "c1, c1/s1/ep0 c1/s1/ep1 c1/s10/ep0",
    "c1/s1/ep1 0x111 c1/s1, c1/s1/ep1 c1/s1/ep0"
  })
  void aNameAnIdASlotOrAChassisGivesItsPayloadEndpointsOnce(String typed, String meant) {
    assertThat(Members.resolve(SITE, List.of(typed.split(" "))))
        .map(DeviceName::text)
        .containsExactly(meant.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "c2, no endpoint 'c2'",
    "c1/s1/ep, no endpoint 'c1/s1/ep'",
    "0x0999, no endpoint '0x0999'",
    "99999, no endpoint '99999'",
    "99999999999, no endpoint",
    "'', no endpoint",
    "c1/ctl0, c1/ctl0 is a controller",
    "0x0200, c10/ctl0 is a controller"
  })
  void anythingElseIsRefusedByName(String typed, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Members.resolve(SITE, List.of("c1", typed)))
        .withMessageContaining(cause);
  }

  @Test
  void tooLongAListIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Members.resolve(SITE, Collections.nCopies(257, "c1")))
        .withMessageContaining("at most 256");
  }

  private static Chassis chassis(String name, int number) {
    int base = number << 8;
    List<Device> devices =
        List.of(
            endpoint(name + "/ctl0", base, Device.Kind.CONTROLLER),
            endpoint(name + "/s1/ep0", base + 0x10, Device.Kind.PAYLOAD),
            endpoint(name + "/s1/ep1", base + 0x11, Device.Kind.FIXED),
            endpoint(name + "/s10/ep0", base + 0x20, Device.Kind.PAYLOAD));
    return new Chassis(
        new ChassisName(name),
        number,
        IdSize.BITS_16,
        devices,
        List.of(),
        List.of(),
        Set.of(),
        Set.of());
  }

  private static Device endpoint(String name, int id, Device.Kind kind) {
    return new Device.Endpoint(new DeviceName(name), "", new DeviceId(id), kind, null);
  }
}
