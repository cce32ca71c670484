package rioja.site;

/** What an RRMAP file may state, and a site file has no place for. */
enum Omission {
  DAEMON("the daemon's shared memory and channel, which Rioja has no use for"),
  MPORT("the mports and their address sizes; a board's settings name its adapter"),
  AUTO("automatic enumeration; Rioja reports a device that the site lacks, and keeps it out"),
  TAGS("component tags, hop counts and the switches' IDs; Rioja works out its own"),
  PORT_SETTINGS(
      "each port's widest width, choice of lane, idle sequence and error management; Rioja checks"
          + " the width and rate at which a link trains, but does not set them"),
  OTHER_IDS("the IDs of other sizes; a site has one size"),
  ROUTES("hand-written routes; Rioja computes its own"),
  MULTICAST("multicast masks; list their IDs as 'unmanaged' to have Rioja leave them alone"),
  AFTER_EOF("what follows EOF, as RRMAP does");

  private final String text;

  Omission(String text) {
    this.text = text;
  }

  String note() {
    return "left out: " + text;
  }
}
