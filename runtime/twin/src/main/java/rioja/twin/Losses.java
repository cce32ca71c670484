package rioja.twin;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The packets that a twin mishandles on purpose. */
public final class Losses {
  /** What can befall a maintenance transaction. */
  public enum Loss {
    /** It has no effect and no response. */
    REQUEST,
    /** It takes effect, but no response comes. */
    RESPONSE,
    /** A write has no effect, yet is reported as done. Reads are spared. */
    SILENT_WRITE
  }

  /** What can befall a port-write that has reached a controller. */
  public enum Fate {
    DELIVERED,
    LOST,
    REPEATED,
    /** Is held back until {@link Twin#releaseLatePortWrites}. */
    LATE
  }

  /** What can befall a packet of a transfer that has reached an endpoint. */
  public enum DataFate {
    DELIVERED,
    LOST,
    /** Is stored with one wrong bit, as by faulty memory: no CRC on the way could have told. */
    CORRUPTED
  }

  private static final class Rule {
    private final Loss loss;
    private final Predicate<Access> matches;
    private int remaining;

    Rule(Loss loss, int count, Predicate<Access> matches) {
      this.loss = loss;
      this.remaining = count;
      this.matches = matches;
    }
  }

  private final List<Rule> rules = new ArrayList<>();
  private Supplier<Fate> fates = () -> Fate.DELIVERED;
  private Iterator<DataFate> dataFates = Collections.emptyIterator();

  Losses() {}

  public void loseNext(int count, Loss loss) {
    loseNext(count, loss, access -> true);
  }

  /** Loses the next {@code count} transactions that match. Earlier rules are asked first. */
  public void loseNext(int count, Loss loss, Predicate<Access> matches) {
    if (count > 0) {
      rules.add(new Rule(loss, count, matches));
    }
  }

  /** Loses each transaction with this probability, until {@link #clear}. */
  public void loseRandomly(double probability, Loss loss, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    loseNext(Integer.MAX_VALUE, loss, access -> random.nextDouble() < probability);
  }

  /** Gives the next {@code count} port-writes one fate, in place of any earlier choice. */
  public void nextPortWrites(int count, Fate fate) {
    Iterator<Fate> next = Collections.nCopies(count, fate).iterator();
    portWrites(() -> next.hasNext() ? next.next() : Fate.DELIVERED);
  }

  /** Asks {@code fates} about each port-write, in place of any earlier choice. */
  public void portWrites(Supplier<Fate> fates) {
    this.fates = fates;
  }

  /** Gives the next {@code count} data packets one fate, in place of any earlier choice. */
  public void nextData(int count, DataFate fate) {
    dataFates = Collections.nCopies(count, fate).iterator();
  }

  /** Mishandles nothing from now on. */
  public void clear() {
    rules.clear();
    dataFates = Collections.emptyIterator();
    fates = () -> Fate.DELIVERED;
  }

  @Nullable Loss befalling(Access access) {
    for (int i = 0; i < rules.size(); i++) {
      Rule rule = rules.get(i);
      if ((access.write() || rule.loss != Loss.SILENT_WRITE) && rule.matches.test(access)) {
        if (--rule.remaining == 0) {
          rules.remove(i);
        }
        return rule.loss;
      }
    }
    return null;
  }

  DataFate nextDataFate() {
    return dataFates.hasNext() ? dataFates.next() : DataFate.DELIVERED;
  }

  Fate nextFate() {
    return fates.get();
  }
}
