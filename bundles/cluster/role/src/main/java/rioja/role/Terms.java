package rioja.role;

import java.io.UncheckedIOException;
import java.util.Optional;
import rioja.cluster.records.Alarm;
import rioja.fabric.DeviceName;
import rioja.fabric.Term;

/** The highest term that this board knows, and its copy on the board's own storage. */
final class Terms {
  private final Surroundings surroundings;
  private Term highest;
  private Term saved;
  private Optional<String> fault = Optional.empty();

  Terms(Surroundings surroundings) {
    this.surroundings = surroundings;
    this.saved = surroundings.savedTerm();
    this.highest = saved;
  }

  Term highest() {
    return highest;
  }

  /** Returns whether the term is news. */
  boolean learn(Term term) {
    boolean later = term.isAfter(highest);
    highest = highest.max(term);
    return later;
  }

  /** A full disk must not leave the chassis unmanaged: the switches and etcd hold the term too. */
  void save(Term term) {
    if (!term.isAfter(saved)) {
      return;
    }
    saved = term;
    try {
      surroundings.saveTerm(term);
      fault = Optional.empty();
    } catch (UncheckedIOException failure) {
      fault = Optional.of(String.valueOf(failure.getMessage()));
    }
  }

  Optional<Alarm> alarm(DeviceName board) {
    return fault.map(
        cause ->
            new Alarm(
                "term-not-saved",
                board.text(),
                board + " cannot save its term; check its data directory: " + cause));
  }
}
