package rioja.driver.rxs;

import java.util.OptionalInt;
import java.util.Set;
import org.osgi.service.component.annotations.Component;
import rioja.fabric.Identity;
import rioja.fabric.driver.SwitchChip;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.Registers;

/** Drives the RXS2448 and RXS1632. */
@Component
public final class RxsDriver implements SwitchDriver {
  private static final Set<Identity> CHIPS =
      Set.of(new Identity(0x80E6_0038), new Identity(0x80E5_0038));

  /** The link request "reset port". */
  private static final int RESET_PORT = 2;

  @Override
  public String name() {
    return "rxs";
  }

  @Override
  public Match match(Identity identity, int features) {
    return CHIPS.contains(identity) ? Match.EXACT : Match.NONE;
  }

  @Override
  public SwitchChip open(Registers registers, SwitchFacts facts) {
    return SwitchChip.of(
        new RxsRoutes(registers, facts.idSize()),
        new RxsEvents(registers, facts.idSize()),
        OptionalInt.of(RESET_PORT));
  }
}
