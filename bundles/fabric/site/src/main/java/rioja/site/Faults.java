package rioja.site;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import rioja.fabric.site.InvalidSiteException;
import rioja.fabric.site.InvalidSiteException.Fault;

/** The faults found in one file so far. Each is kept once, however many chassis share it. */
final class Faults {
  static final int MOST = 20;

  /** Repeats are not listed, but each costs time. */
  private static final int MOST_WITH_REPEATS = 1000;

  private final String file;
  private final Set<Fault> found = new LinkedHashSet<>();
  private int met;

  Faults(String file) {
    this.file = file;
  }

  void add(Flaw flaw) {
    found.add(new Fault(file, flaw.line(), flaw.reason()));
    met++;
    if (found.size() >= MOST || met >= MOST_WITH_REPEATS) {
      throw refusal();
    }
  }

  /** Runs a step whose failure need not hide the faults that follow it. */
  void attempt(Runnable step) {
    try {
      step.run();
    } catch (Flaw flaw) {
      add(flaw);
    }
  }

  <T> void attemptEach(Iterable<T> items, Consumer<T> step) {
    items.forEach(item -> attempt(() -> step.accept(item)));
  }

  /** Counts repeats too, so that it grows whenever a step fails. */
  int count() {
    return met;
  }

  void refuseIfAny() {
    if (!found.isEmpty()) {
      throw refusal();
    }
  }

  /** The refusal to throw for a fault after which nothing more can be read. */
  InvalidSiteException fatal(int line, String cause) {
    found.add(new Fault(file, line, cause));
    return refusal();
  }

  private InvalidSiteException refusal() {
    return new InvalidSiteException(
        found.stream().sorted(Comparator.comparingInt(Fault::line)).toList());
  }
}
