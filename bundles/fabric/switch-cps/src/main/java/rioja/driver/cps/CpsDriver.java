package rioja.driver.cps;

import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.osgi.service.component.annotations.Component;
import rioja.fabric.Identity;
import rioja.fabric.driver.SwitchChip;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.Registers;

/** Drives the CPS-1848, CPS-1432 and CPS-1616. */
@Component
public final class CpsDriver implements SwitchDriver {
  private static final Identity CPS_1432 = new Identity(0x0375_0038);
  private static final Set<Identity> CHIPS =
      Set.of(new Identity(0x0374_0038), CPS_1432, new Identity(0x0379_0038));

  /** The link request "reset device", which {@link CpsEvents} confines to the port. */
  private static final int RESET_DEVICE = 3;

  @Override
  public String name() {
    return "cps";
  }

  @Override
  public Match match(Identity identity, int features) {
    return CHIPS.contains(identity) ? Match.EXACT : Match.NONE;
  }

  @Override
  public List<Integer> ports(Identity identity, int total) {
    return identity.equals(CPS_1432)
        ? List.of(0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15)
        : SwitchDriver.super.ports(identity, total);
  }

  @Override
  public SwitchChip open(Registers registers, SwitchFacts facts) {
    return SwitchChip.of(
        new CpsRoutes(registers, facts.idSize()),
        new CpsEvents(registers, facts.idSize()),
        OptionalInt.of(RESET_DEVICE));
  }
}
