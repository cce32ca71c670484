package rioja.networks.book;

import org.jspecify.annotations.Nullable;
import rioja.fabric.ChassisName;

/** Names a book: a chassis's, or the one that all of a region's chassis follow. */
public record BookId(@Nullable ChassisName chassis) {
  /**
   * The isolated networks that span chassis. Every chassis must keep its outsiders from them. It
   * also has the parts that touch no chassis.
   */
  public static final BookId SEALS = new BookId(null);

  public String prefix() {
    return Keys.ROOT + (chassis == null ? "seals/" : "books/" + chassis + "/");
  }

  public String serialKey() {
    return prefix() + "serial";
  }

  public String bookings() {
    return prefix() + "bookings/";
  }
}
