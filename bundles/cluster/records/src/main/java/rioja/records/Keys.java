package rioja.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import rioja.fabric.ChassisName;
import rioja.platform.BoardName;

/** Where one board's records lie in the store. */
record Keys(ChassisName chassis, BoardName board) {
  static final String ROLES = "/rioja/roles/";
  static final String SITE = "/rioja/site/current";
  static final String SITE_TEXTS = "/rioja/site/texts/";

  /** A controller's name begins with that of its chassis. */
  static Keys of(BoardName board) {
    return new Keys(new ChassisName(board.text().split("/", -1)[0]), board);
  }

  String term() {
    return term(chassis);
  }

  static String term(ChassisName chassis) {
    return ROLES + chassis + "/term";
  }

  String presence() {
    return ROLES + chassis + "/boards/" + board;
  }

  String box() {
    return "/BOX/" + chassis + "/NMS/";
  }

  String view() {
    return view(chassis);
  }

  static String view(ChassisName chassis) {
    return "/rioja/views/" + chassis + "/";
  }

  String journal() {
    return "/rioja/journals/" + chassis + "/";
  }

  String events() {
    return journal() + "events/";
  }

  String alarms() {
    return journal() + "alarms/";
  }

  String primaryAlarms() {
    return alarms() + "primary/";
  }

  String ownAlarms() {
    return alarms() + "boards/" + board + "/";
  }

  /** Free text as one part of a key. */
  static String part(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
