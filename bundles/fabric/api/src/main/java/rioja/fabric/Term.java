package rioja.fabric;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** Numbers the periods in which one controller is primary. A later period has a higher term. */
public record Term(@JsonValue long number) implements Comparable<Term> {
  /** Before any controller was primary. */
  public static final Term NONE = new Term(0);

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Term {
    if (number < 0) {
      throw new IllegalArgumentException("a term is never negative");
    }
  }

  public boolean isAfter(Term other) {
    return number > other.number;
  }

  public Term max(Term other) {
    return isAfter(other) ? this : other;
  }

  @Override
  public int compareTo(Term other) {
    return Long.compare(number, other.number);
  }

  @Override
  public String toString() {
    return Long.toString(number);
  }
}
