package rioja.site;

import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import rioja.platform.BoardName;

/**
 * The Ethernet over which boards reach each other and etcd. Only {@code rioja flash} needs it.
 *
 * @param port the name of each board's Ethernet interface
 * @param etcd the members of each region's cluster, by the region's name
 */
public record Management(
    String port,
    Optional<String> gateway,
    Map<BoardName, Address> addresses,
    Map<String, List<Member>> etcd) {
  /** Stands for every region, where a file has one list of members. */
  static final String ANY_REGION = "";

  static final Management UNSTATED = new Management("eth0", Optional.empty(), Map.of(), Map.of());

  /** Where a board is reached. */
  public sealed interface Address {
    String host();
  }

  /** An IPv4 address that the board sets itself. */
  public record Fixed(String host, int prefix) implements Address {}

  /** A name in the DNS, for a board that asks DHCP for its address. */
  public record Named(String host) implements Address {}

  /** A member of etcd. */
  public sealed interface Member {}

  /** One that a board's image runs. */
  public record OnBoard(BoardName board) implements Member {}

  /** One that somebody else runs. */
  public record Elsewhere(URI url) implements Member {}

  public Management {
    addresses = Collections.unmodifiableMap(new LinkedHashMap<>(addresses));
    etcd = Collections.unmodifiableMap(new LinkedHashMap<>(etcd));
  }

  /** A board that is not listed goes by its name, with hyphens for slashes. */
  public Address addressOf(BoardName board) {
    return addresses.getOrDefault(board, new Named(board.text().replace('/', '-')));
  }

  /** None, if the file names none for this region. */
  public List<Member> etcdOf(String region) {
    return etcd.getOrDefault(region, etcd.getOrDefault(ANY_REGION, List.of()));
  }
}
