package rioja.nms.survey;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import rioja.cluster.role.Tenure;
import rioja.fabric.PortRef;
import rioja.fabric.driver.SwitchDriver;
import rioja.nms.access.Navigator;

/**
 * What one survey works with.
 *
 * @param shut the links that must carry nothing, each named by either of its ends
 * @param formerNumbers the numbers that the chassis had before, and some of its tags may still bear
 * @param fibresInService the far end of each fibre that carried data when it was last seen
 */
public record Scene(
    Template template,
    Tenure tenure,
    Navigator navigator,
    Collection<SwitchDriver> drivers,
    Map<PortRef, Finding.Closed> shut,
    PortWitness witness,
    Set<Integer> formerNumbers,
    Hearsay hearsay,
    Map<PortRef, PortRef> fibresInService) {}
