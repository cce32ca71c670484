package rioja.twin;

import java.util.ArrayList;
import java.util.List;

/**
 * What a {@link Twin} is built from. Names are paths such as {@code c0/s3/ep0}, so that {@code
 * c0/s3} and {@code c0} each name everything below them.
 *
 * @param idBits the size of the IDs in all packets: 8 or 16
 * @param parts the devices outside the boards
 * @param links the backplane's traces and the cables
 * @param boards every board that can be fitted; the first one listed for a slot is fitted at first
 */
public record Blueprint(int idBits, List<Part> parts, List<Link> links, List<Board> boards) {
  public Blueprint {
    if (idBits != 8 && idBits != 16) {
      throw new IllegalArgumentException("IDs have 8 or 16 bits, not " + idBits);
    }
    parts = List.copyOf(parts);
    links = List.copyOf(links);
    boards = List.copyOf(boards);
  }

  public static Builder withIdBits(int idBits) {
    return new Builder(idBits);
  }

  /** Describes a fabric line by line. Ports are written {@code c0/sw0:3}. */
  public static final class Builder {
    private final int idBits;
    private final List<Part> parts = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();
    private final List<Board> boards = new ArrayList<>();

    private Builder(int idBits) {
      this.idBits = idBits;
    }

    public Builder add(Part part) {
      parts.add(part);
      return this;
    }

    public Builder add(Board board) {
      boards.add(board);
      return this;
    }

    public Builder add(Link link) {
      links.add(link);
      return this;
    }

    public Builder chip(String name, SwitchModel model) {
      return add(Part.Switch.of(name, model));
    }

    /** Adds a controller, and its link to a switch port. */
    public Builder controller(String name, String at) {
      return add(Part.Endpoint.controller(name)).link(name + ":0", at);
    }

    /** Adds a payload endpoint, and its link to a switch port. */
    public Builder payload(String name, String at) {
      return add(Part.Endpoint.payload(name)).link(name + ":0", at);
    }

    public Builder link(String a, String b) {
      return link(a, b, Training.USUAL);
    }

    public Builder link(String a, String b, Training training) {
      return add(new Link(End.Pin.parse(a), End.Pin.parse(b), training));
    }

    public Blueprint build() {
      return new Blueprint(idBits, parts, links, boards);
    }
  }
}
