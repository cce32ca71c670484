package rioja.cli.fabric;

import java.util.Optional;
import rioja.cli.Session;
import rioja.fabric.ChassisName;
import rioja.fabric.DeviceId;
import rioja.fabric.DeviceName;
import rioja.http.documents.IdMap;
import rioja.http.documents.Problem;

/** An endpoint as a user names it: by its name, or by its ID in decimal or in hex. */
record NodeArgument(String text) {
  Optional<ChassisName> chassis() {
    return name().map(DeviceName::chassis);
  }

  /** The chassis that has this node, where there is a choice. */
  Optional<ChassisName> holder(Session session) {
    if (chassis().isPresent() || session.client().chassisNames().size() == 1) {
      return chassis();
    }
    return session.site().ids().nodes().stream()
        .filter(node -> names(node.name(), node.id()))
        .map(IdMap.Position::chassis)
        .findAny();
  }

  boolean names(DeviceName node, DeviceId id) {
    return name().map(node::equals).orElseGet(() -> id.value() == number());
  }

  private Optional<DeviceName> name() {
    if (text.matches("[0-9]{1,5}|0[xX]\\p{XDigit}{1,4}")) {
      return Optional.empty();
    }
    try {
      return Optional.of(new DeviceName(text));
    } catch (IllegalArgumentException e) {
      throw Problem.Kind.BAD_INPUT.because(
          "'" + text + "' is neither a name such as c0/s3/ep0 nor an ID such as 0x0118");
    }
  }

  private int number() {
    return text.matches("[0-9]+") ? Integer.parseInt(text) : Integer.decode(text);
  }
}
