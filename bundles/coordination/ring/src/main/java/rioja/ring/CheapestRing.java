package rioja.ring;

import java.util.List;
import org.osgi.service.component.annotations.Component;
import rioja.cluster.region.RegionName;
import rioja.coordination.provider.CostLink;
import rioja.coordination.provider.RingBuilder;

/** Offers the ring to the epoch service. */
@Component
public final class CheapestRing implements RingBuilder {
  @Override
  public List<RegionName> order(List<RegionName> roots, List<CostLink> links) {
    CostGraph graph =
        new CostGraph(
            roots.stream().map(root -> new NodeName(root.text())).toList(),
            links.stream()
                .map(
                    link ->
                        new CostGraph.Link(
                            new NodeName(link.a()), new NodeName(link.b()), link.cost()))
                .toList());
    return Ring.through(graph).order().stream().map(root -> new RegionName(root.text())).toList();
  }
}
