package rioja.coordination.federation;

import java.util.List;
import rioja.cluster.region.RegionName;
import rioja.coordination.provider.CostLink;

/**
 * The network between the regions. Nodes that are not regions are routers.
 *
 * @param version counts the changes; 0 until costs are first given
 */
public record Costs(long version, List<CostLink> links) {
  public static final int MOST_LINKS = 2000;
  public static final int MOST_NAME_CHARS = 64;
  public static final Costs NONE = new Costs(0, List.of());

  public Costs {
    links = List.copyOf(links);
  }

  public boolean names(RegionName region) {
    return links.stream()
        .anyMatch(link -> link.a().equals(region.text()) || link.b().equals(region.text()));
  }
}
