package rioja.agent.primes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.grid.agent.Arguments;
import rioja.grid.agent.Checkpoint;
import rioja.grid.agent.Host;
import rioja.grid.agent.Step;
import rioja.grid.agent.Worker;
import rioja.grid.agent.Workload;

class PrimesTest {
  private static final Host HOST = new Host("w0", Optional.empty());

  private final Primes agent = new Primes();
  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"10, 4", "1e3, 168", "1e6, 78498", "1e8, 5761455", "1e9, 50847534"})
  void countsAreTheKnownValuesOfPi(String to, long count) throws IOException {
    assertThat(run(arguments("0", to, false))).isEqualTo(counted(count));
  }

  @Test
  @Tag("long")
  void countsThePrimesUpToTenBillion() throws IOException {
    assertThat(run(arguments("1", "1e10", false))).isEqualTo(counted(455_052_511));
  }

  @Test
  void bothEndsOfEveryTinyRangeCount() throws IOException {
    for (long from = 0; from < 40; from++) {
      for (long to = from; to < 65; to++) {
        assertListsAsThePlainSieve(from, to);
      }
    }
  }

  @Test
  void listsAsAPlainSieveDoesAtEveryMagnitude() throws IOException {
    for (long highest = 1000; highest <= 100_000_000_000_000L; highest *= 10) {
      long to = highest - random.nextLong(highest / 2);
      assertListsAsThePlainSieve(Math.max(0, to - random.nextInt(200_000)), to);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {23, 29, 6143, 6151, 65_521, 65_537, 9_999_991})
  void aRangeMayEndAtAPrimeOrAtItsSquare(long prime) throws IOException {
    assertListsAsThePlainSieve(prime - 20, prime);
    assertListsAsThePlainSieve(prime * prime - 100, prime * prime);
  }

  /** The first range takes in its first large primes on the way, and the last ends at the limit. */
  @ParameterizedTest
  @ValueSource(longs = {4_270_000_000L, 999_980_000_000L, 9_999_980_000_000L, 99_999_950_000_000L})
  void countsAcrossSegmentsAsAPlainSieveDoes(long from) throws IOException {
    long to = from + 50_000_000;
    Arguments arguments = arguments("" + from, "" + to, false);
    String expected = counted(plainSieve(from, to).cardinality());

    assertThat(agent.merge(arguments, List.of(inOneGo(arguments)))).isEqualTo(expected);
    assertThat(run(arguments)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "10, 9, false, the range is reversed: --from 10 is greater than --to 9",
    "-1, 9, false, between 0 and 1e14",
    "0, 100000000000001, false, between 0 and 1e14",
    "0, ten, false, --to takes a whole number",
    "0, 1e7, true, could pass a result's limit of 5 MiB",
    "1e13, 10000010000000, true, could pass a result's limit of 5 MiB"
  })
  void refusesWithASentence(String from, String to, boolean list, String sentence) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> agent.split(arguments(from, to, list)))
        .withMessageContaining(sentence);
  }

  @Test
  void aListNearTheLimitFits() throws IOException {
    assertThat(run(arguments("0", "8e6", true)))
        .startsWith("{\"count\": 539777, \"primes\": [2,3,5,7,")
        .hasSizeLessThan(Checkpoint.MOST_BYTES);
  }

  @Test
  void aPartialResultMayHaveNoParts() {
    assertThat(agent.merge(arguments("0", "9", true), List.of()))
        .isEqualTo("{\"count\": 0, \"primes\": []}");
  }

  private void assertListsAsThePlainSieve(long from, long to) throws IOException {
    BitSet primes = plainSieve(from, to);
    String list = primes.stream().mapToObj(bit -> "" + (from + bit)).collect(joining(","));
    assertThat(run(arguments("" + from, "" + to, true)))
        .as("from %d to %d", from, to)
        .isEqualTo("{\"count\": " + primes.cardinality() + ", \"primes\": [" + list + "]}");
  }

  /** Runs a job as the grid may: parts are cut short between steps, and resumed by new workers. */
  private String run(Arguments arguments) throws IOException {
    Workload workload = agent.split(arguments);
    List<Checkpoint> parts = new ArrayList<>();
    long position = workload.from();
    while (position < workload.end()) {
      Worker worker = agent.start(arguments, HOST, Optional.empty());
      long end = workload.end();
      while (position < end) {
        end = random.nextInt(4) == 0 ? 1 + random.nextLong(position, end) : end;
        position = ((Step.Reached) worker.advance(position, end)).position();
        assertThat(position).isLessThanOrEqualTo(end);
        if (random.nextInt(4) == 0) {
          worker = agent.start(arguments, HOST, Optional.of(worker.checkpoint()));
        }
      }
      parts.add(worker.checkpoint());
    }
    return agent.merge(arguments, parts);
  }

  private Checkpoint inOneGo(Arguments arguments) throws IOException {
    Workload workload = agent.split(arguments);
    Worker worker = agent.start(arguments, HOST, Optional.empty());
    long position = workload.from();
    while (position < workload.end()) {
      position = ((Step.Reached) worker.advance(position, workload.end())).position();
    }
    return worker.checkpoint();
  }

  /** Bit n stands for {@code from + n}. */
  private static BitSet plainSieve(long from, long to) {
    BitSet primes = new BitSet();
    primes.set(0, (int) (to - from + 1));
    primes.clear(0, (int) Math.max(0, 2 - from));
    int root = (int) Math.sqrt((double) to);
    BitSet divisors = root < 2 ? new BitSet() : plainSieve(0, root);
    for (long divisor : divisors.stream().toArray()) {
      long first = Math.max(divisor, (from + divisor - 1) / divisor) * divisor;
      for (long multiple = first; multiple <= to; multiple += divisor) {
        primes.clear((int) (multiple - from));
      }
    }
    return primes;
  }

  private static Arguments arguments(String from, String to, boolean list) {
    return new Arguments(Map.of("from", from, "to", to, "list", "" + list));
  }

  private static String counted(long count) {
    return "{\"count\": " + count + "}";
  }
}
