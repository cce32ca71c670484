package rioja.container.successor.driver;

import org.osgi.service.component.annotations.Component;
import rioja.driver.cps.CpsDriver;
import rioja.fabric.Identity;
import rioja.fabric.driver.SwitchChip;
import rioja.fabric.driver.SwitchDriver;
import rioja.fabric.driver.SwitchFacts;
import rioja.fabric.mport.Registers;

/** A later version of the CPS driver, which counts in a system property the writes it makes. */
@Component
public final class SecondDriver implements SwitchDriver {
  public static final String NAME = "cps2";
  public static final String WRITES = "rioja.container.writes";

  private final SwitchDriver first = new CpsDriver();

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Match match(Identity identity, int features) {
    return first.match(identity, features);
  }

  @Override
  public SwitchChip open(Registers registers, SwitchFacts facts) {
    return first.open(
        new Registers() {
          @Override
          public int read(int offset) {
            return registers.read(offset);
          }

          @Override
          public void write(int offset, int value) {
            System.setProperty(WRITES, Integer.toString(Integer.getInteger(WRITES, 0) + 1));
            registers.write(offset, value);
          }
        },
        facts);
  }
}
