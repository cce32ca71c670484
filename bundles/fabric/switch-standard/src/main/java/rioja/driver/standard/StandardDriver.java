package rioja.driver.standard;

import java.util.OptionalInt;
import org.osgi.service.component.annotations.Component;
import rioja.fabric.Identity;
import rioja.fabric.driver.SwitchChip;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.Registers;
import rioja.fabric.registers.Csr;

/** Drives any switch that has the specification's route registers. */
@Component
public final class StandardDriver implements SwitchDriver {
  /** The link request "reset port", which came with Gen3. */
  private static final int RESET_PORT = 2;

  @Override
  public String name() {
    return "standard";
  }

  @Override
  public Match match(Identity identity, int features) {
    int needed = Csr.FEATURE_SWITCH | Csr.FEATURE_STANDARD_ROUTES;
    return (features & needed) == needed ? Match.GENERIC : Match.NONE;
  }

  @Override
  public SwitchChip open(Registers registers, SwitchFacts facts) {
    return SwitchChip.of(
        new StandardRoutes(registers, facts.routeLimit(), facts.idSize()),
        new StandardEvents(registers, facts.map(), facts.idSize()),
        facts.map().mapTwo() ? OptionalInt.of(RESET_PORT) : OptionalInt.empty());
  }
}
