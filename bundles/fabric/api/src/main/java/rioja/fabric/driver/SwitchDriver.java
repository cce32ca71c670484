package rioja.fabric.driver;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rioja.fabric.Identity;
import rioja.fabric.mport.Registers;
import rioja.fabric.site.Chip;

/**
 * A driver for one family of switch chips. It keeps no state, so it can be replaced at any time.
 */
public interface SwitchDriver {
  /** How well a driver knows a chip. */
  enum Match {
    NONE,
    /** Only by the standard registers; used where the template asks for a standard switch. */
    GENERIC,
    EXACT
  }

  /** A short name for operators, such as {@code cps}. */
  String name();

  /** Judges a switch by its identity and its features register. */
  Match match(Identity identity, int features);

  /** The numbers of a switch's ports, given the total that it reports. */
  default List<Integer> ports(Identity identity, int total) {
    return IntStream.range(0, total).boxed().toList();
  }

  /** Binds the driver to one switch. This sends no transaction. */
  SwitchChip open(Registers registers, SwitchFacts facts);

  /** Of these drivers, the one for a switch that the template describes as {@code chip}. */
  static Optional<SwitchDriver> choose(
      Collection<SwitchDriver> drivers, Chip chip, Identity identity, int features) {
    Stream<Match> acceptable =
        chip.standard() ? Stream.of(Match.EXACT, Match.GENERIC) : Stream.of(Match.EXACT);
    return acceptable
        .flatMap(wanted -> drivers.stream().filter(d -> d.match(identity, features) == wanted))
        .findFirst();
  }
}
