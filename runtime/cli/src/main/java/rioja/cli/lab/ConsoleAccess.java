package rioja.cli.lab;

import java.net.URI;
import java.util.List;
import rioja.client.Context;
import rioja.client.RegionStatus;
import rioja.lab.Lab;
import rioja.platform.tls.Credentials;

/**
 * How to get into a lab's console.
 *
 * @param caFile what a browser must trust to reach every board
 */
record ConsoleAccess(URI url, String tokenFile, String caFile) {
  /** The CNMS's board answers for every page, so one accepted certificate is enough to begin. */
  static ConsoleAccess of(Lab lab, RegionStatus region) {
    List<Context.Address> boards = lab.context().boards();
    Context.Address board =
        boards.stream()
            .filter(each -> each.name().equals(region.cnms()))
            .findAny()
            .orElse(boards.get(0));
    return new ConsoleAccess(
        board.api().resolve("/console/"),
        lab.files().tokenFile().toString(),
        lab.files().authority().resolve(Credentials.AUTHORITIES).toString());
  }

  String describe() {
    return """
    The console is at %s
      Log in with the token in %s
      The browser warns of the certificate unless it trusts %s\
    """
        .formatted(url, tokenFile, caFile);
  }
}
