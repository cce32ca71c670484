package rioja.driver.standard;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.driver.ErrorBlock;
import rioja.fabric.driver.PortEvents;
import rioja.fabric.driver.Setting;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.RegisterMap;

/**
 * The specification's hot-swap events. A switch without them reports nothing, and only sweeps
 * notice its links change.
 */
record StandardEvents(Registers registers, RegisterMap map, IdSize idSize) implements PortEvents {
  /** 10 ms, a tenth of the field's range. */
  private static final int TIME_TO_LIVE = 0xFFFF / 10;

  @Override
  public List<Setting> deviceSettings() {
    List<Setting> settings = new ArrayList<>(List.of(Setting.linkTimeout(map)));
    errors()
        .ifPresent(
            errors -> {
              settings.add(errors.timeToLive(TIME_TO_LIVE));
              settings.add(errors.portWritesAllowed());
            });
    return settings;
  }

  @Override
  public List<Setting> portSettings(int port) {
    // On an older switch the bits are reserved, and the setting would never hold.
    return errors().stream()
        .filter(errors -> errors.hasHotSwap(registers))
        .map(errors -> Setting.whole(errors.enable(port), ErrorBlock.LINK_CHANGES))
        .toList();
  }

  @Override
  public List<Setting> reportTo(DeviceId target, int exitPort) {
    return errors().stream().map(errors -> errors.portWriteTarget(target, idSize)).toList();
  }

  @Override
  public void rearm(int port) {
    errors().ifPresent(errors -> registers.write(errors.detect(port), 0));
  }

  private Optional<ErrorBlock> errors() {
    return map.errors().stream().mapToObj(ErrorBlock::new).findFirst();
  }
}
