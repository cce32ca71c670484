package rioja.role;

import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import rioja.fabric.SwitchTag;

/**
 * Judges whether a board is where its name says. An edit of the site changes what a tag should say
 * before any manager has rewritten it, so a tag may also say what this board expected earlier.
 */
final class Whereabouts {
  private final Surroundings surroundings;
  private final Set<Place> expectedBefore = new HashSet<>();
  private Optional<Place> saved;
  private boolean confirmed;

  Whereabouts(Surroundings surroundings) {
    this.surroundings = surroundings;
    saved = surroundings.savedPlace();
    saved.ifPresent(expectedBefore::add);
  }

  /** Whether this board was seen to be in its place, and cannot have been moved since. */
  boolean confirmed() {
    return confirmed;
  }

  void linkLost() {
    confirmed = false;
  }

  /** What contradicts the seat, of what the board's own switch says. */
  Optional<String> contradiction(Seat seat, int entryPort, int tag) {
    Place expected = seat.place();
    Place found = SwitchTag.decode(tag).map(Place::of).orElse(expected);
    expectedBefore.add(expected);
    if (confirmed) {
      // It is the same switch, retagged for an edit that this board has not heard of yet.
      expectedBefore.add(found);
    }
    confirmed = false;
    if (!expectedBefore.contains(found)) {
      return Optional.of(
          found.chassis() == expected.chassis()
              ? "it is wired to another switch of the chassis"
              : "its switch is tagged for chassis number %d, not %d"
                  .formatted(found.chassis(), expected.chassis()));
    }
    if (entryPort != seat.own().port()) {
      return Optional.of("it is wired to port %d of its switch".formatted(entryPort));
    }
    confirmed = true;
    if (found.equals(expected)) {
      remember(expected);
    }
    return Optional.empty();
  }

  private void remember(Place place) {
    if (!saved.equals(Optional.of(place))) {
      saved = Optional.of(place);
      try {
        surroundings.savePlace(place);
      } catch (UncheckedIOException full) {
        // It shares a file with the term, whose alarm tells of this.
      }
    }
  }
}
