package rioja.cnms;

import java.util.Objects;
import rioja.cnms.plan.Ceiling;
import rioja.fabric.ChassisName;

/**
 * What is on record of one chassis. It is stored before the task that it covers is sent.
 *
 * @param version of the last charter that may have been sent
 */
public record Grant(ChassisName chassis, long version, Ceiling ceiling) {
  public Grant {
    Objects.requireNonNull(chassis);
    Objects.requireNonNull(ceiling);
  }
}
