package rioja.packaging;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import rioja.fabric.site.Chassis;
import rioja.fabric.site.Site;
import rioja.platform.BoardName;
import rioja.platform.RefusedException;
import rioja.platform.RefusedException.Reason;
import rioja.site.Management;
import rioja.site.Management.Member;
import rioja.site.SiteFiles;

/**
 * Where in a site a board is to serve.
 *
 * @param controller whether it manages a chassis, or else only runs jobs
 * @param peer the other controller of its chassis
 */
public record Posting(
    BoardName board,
    boolean controller,
    Optional<BoardName> peer,
    Management management,
    List<Member> etcd) {
  /** For a site file that does not say where etcd is. */
  public static final URI USUAL_ETCD = URI.create("https://etcd:2379");

  /** Takes the region that the operator named, which counts for a board outside every chassis. */
  public static Posting of(BoardName board, SiteFiles.Flashable file, Optional<String> region) {
    Management management = file.management();
    Optional<Site> site = file.site();
    Optional<Chassis> chassis =
        site.flatMap(
            each ->
                each.chassis().stream()
                    .filter(c -> c.name().text().equals(board.group()))
                    .findAny());
    List<BoardName> controllers =
        chassis
            .map(
                c ->
                    c.controllers().stream()
                        .map(seat -> new BoardName(seat.name().text()))
                        .toList())
            .orElseGet(() -> site.isEmpty() ? listedBeside(board, management) : List.of());
    if (!controllers.contains(board) && !management.addresses().containsKey(board)) {
      throw new RefusedException(
          Reason.BAD_INPUT,
          "the site has no controller %s, and no address for such a board under 'management'"
              .formatted(board));
    }
    if (region.isPresent()
        && site.filter(
                each -> each.regions().stream().noneMatch(r -> r.name().equals(region.get())))
            .isPresent()) {
      throw new RefusedException(Reason.BAD_INPUT, "the site has no region " + region.get());
    }
    boolean controller = controllers.contains(board);
    String home =
        site.flatMap(each -> chassis.flatMap(c -> each.regionOf(c.name())))
            .map(Site.Region::name)
            .or(() -> region)
            .or(() -> site.map(each -> each.regions().get(0).name()))
            .orElse("r0");
    return new Posting(
        board,
        controller,
        controllers.stream().filter(other -> controller && !other.equals(board)).findFirst(),
        management,
        management.etcdOf(home));
  }

  public Posting withEtcdAt(List<URI> urls) {
    List<Member> members = urls.stream().<Member>map(Management.Elsewhere::new).toList();
    return new Posting(board, controller, peer, management, members);
  }

  public String host() {
    return management.addressOf(board).host();
  }

  public boolean runsEtcd() {
    return etcd.contains(new Management.OnBoard(board));
  }

  /** Before there is a template, a name such as c0/ctl0 is taken for a controller's. */
  private static List<BoardName> listedBeside(BoardName board, Management management) {
    return management.addresses().keySet().stream()
        .filter(other -> other.text().matches(Pattern.quote(board.group()) + "/[^/]+"))
        .toList();
  }
}
