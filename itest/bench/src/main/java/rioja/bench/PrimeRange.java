package rioja.bench;

import java.util.Map;
import rioja.grid.jobs.AgentName;
import rioja.grid.jobs.Capacity;
import rioja.grid.jobs.JobRequest;

/** A run of numbers whose primes are to be counted. */
record PrimeRange(long from, long numbers) {
  /** Where a number costs about as much as the next, so that equal shares take equal times. */
  static final long TRILLION = 1_000_000_000_000L;

  /** How many primes were found in a range, and in what time. */
  record Count(PrimeRange range, long primes, double seconds) {}

  long to() {
    return from + numbers - 1;
  }

  PrimeRange times(double factor) {
    return new PrimeRange(from, (long) (numbers * factor));
  }

  /** As a job for at most so many agencies. */
  JobRequest job(int nodes) {
    return new JobRequest(
        new AgentName("primes"),
        Map.of("from", Long.toString(from), "to", Long.toString(to())),
        Capacity.LEAST,
        nodes,
        null,
        JobRequest.DEFAULT_DEADLINE_SECONDS);
  }
}
