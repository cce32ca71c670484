package rioja.fabric.driver;

import rioja.fabric.DeviceId;
import rioja.fabric.IdSize;
import rioja.fabric.Identity;
import rioja.fabric.registers.RegisterMap;

/**
 * What is known of a switch before its driver is asked.
 *
 * @param routeLimit the highest ID that it says its table holds
 */
public record SwitchFacts(Identity identity, RegisterMap map, DeviceId routeLimit, IdSize idSize) {}
