package rioja.grid.jobs;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A job's number in its region. Jobs are served in the order of their numbers. */
public record JobId(@JsonValue long number) implements Comparable<JobId> {
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public JobId {
    if (number < 1) {
      throw new IllegalArgumentException("a job's ID is a number from 1");
    }
  }

  public static JobId parse(String text) {
    if (!text.matches("[0-9]{1,15}")) {
      throw new IllegalArgumentException(
          "'%s' is not a job's ID; `rioja job list` shows them".formatted(text));
    }
    return new JobId(Long.parseLong(text));
  }

  @Override
  public int compareTo(JobId other) {
    return Long.compare(number, other.number);
  }

  @Override
  public String toString() {
    return Long.toString(number);
  }
}
