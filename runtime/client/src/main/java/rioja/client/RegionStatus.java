package rioja.client;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rioja.cluster.records.ChassisStatus;
import rioja.http.documents.Silence;
import rioja.platform.BoardName;

/**
 * Who is in charge of a region. It is the JSON of {@code rioja status}.
 *
 * @param region null until a site is applied
 * @param cnms the region's active manager, or null if it has none
 * @param api the address of the board that answered: the active CNMS's, if that did
 * @param etcdReachable whether that board reaches etcd
 * @param silent the chassis of which no board answered
 */
public record RegionStatus(
    @Nullable String region,
    @Nullable BoardName cnms,
    URI api,
    List<String> etcd,
    @JsonIgnore boolean etcdReachable,
    List<ChassisStatus> chassis,
    List<Silence> silent) {
  public RegionStatus {
    etcd = List.copyOf(etcd);
    chassis = List.copyOf(chassis);
    silent = List.copyOf(silent);
  }
}
