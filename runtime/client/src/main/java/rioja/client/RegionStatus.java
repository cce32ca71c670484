package rioja.client;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.ChassisStatus;
import rioja.platform.BoardName;

/**
 * Who is in charge of a region. It is the JSON of {@code rioja status}.
 *
 * @param region null until a site is applied
 * @param cnms the region's active manager, or null if it has none
 * @param api the address of a board that answers: a primary's, if any does
 * @param etcdReachable whether that board reaches etcd
 */
public record RegionStatus(
    @Nullable String region,
    @Nullable BoardName cnms,
    URI api,
    List<String> etcd,
    @JsonIgnore boolean etcdReachable,
    List<ChassisStatus> chassis) {
  public RegionStatus {
    etcd = List.copyOf(etcd);
    chassis = List.copyOf(chassis);
  }
}
