package rioja.quorum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.coordination.federation.Federation;
import rioja.platform.RefusedException;

class QuorumsTest {
  private static final boolean LONG = Boolean.getBoolean("long");

  @Test
  void thePapersExampleTakesSixAttempts() {
    Quorums.Found found = Quorums.find(15, Algorithm.PAPER);

    assertThat(found.cover().base()).containsExactly(0, 1, 3, 4, 9);
    assertThat(found.attempts()).isEqualTo(6);
  }

  @ParameterizedTest
  @EnumSource
  void anyTwoQuorumsMeet(Algorithm algorithm) {
    for (int n = 1; n <= 30; n++) {
      List<Integer> base = Quorums.find(n, algorithm).cover().base();
      for (int member = 0; member < n; member++) {
        assertThat(rotated(base, member, n))
            .as("member %d of %d", member, n)
            .contains(member)
            .containsAnyElementsOf(base);
      }
    }
  }

  @Test
  void bestIsAsSmallAsAnExhaustiveSearchFinds() {
    for (int n = 1; n <= 40; n++) {
      assertThat(best(n)).isEqualTo(Quorums.find(n, Algorithm.EXHAUSTIVE).cover().size());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 8, 9, 11, 16, 25, 27, 49, 64, 81, 125, 169, 243, 256, 289, 313})
  void bestIsPerfectForAProjectivePlane(int order) {
    assertThat(best(order * order + order + 1)).isEqualTo(order + 1);
  }

  @Test
  void bestStaysWithinTheRulersBound() {
    IntStream larger = new Random(6).ints(LONG ? 2000 : 40, 1, Quorums.MOST_MEMBERS + 1);

    IntStream.concat(IntStream.rangeClosed(1, LONG ? 5000 : 500), larger)
        .forEach(n -> assertThat((double) best(n)).isLessThanOrEqualTo(Math.sqrt(1.5 * n) + 2));
  }

  @Test
  void productsBeatTheRulerAtTheLargestSize() {
    int n = Quorums.MOST_MEMBERS;

    assertThat(best(n)).isLessThanOrEqualTo(370).isLessThan(Wichmann.cover(n).size());
  }

  @Test
  void theTableIsWhatItsGeneratorFinds() {
    for (int n = 1; n <= (LONG ? CoverSearch.MOST_MEMBERS : 60); n++) {
      assertThat(CoverTable.cover(n)).contains(TableMaker.smallest(n));
    }
  }

  /** Regions run different releases, and the quorums of two different bases need not meet. */
  @Test
  void theBasesThatAFederationCanUseNeverChange() {
    List<List<Integer>> bases =
        IntStream.rangeClosed(1, Federation.MOST_MEMBERS)
            .mapToObj(new BestQuorums()::base)
            .toList();

    assertThat(bases.hashCode()).isEqualTo(-231_516_520);
  }

  @Test
  void aBaseThatLacksADifferenceCannotExist() {
    assertThatThrownBy(() -> new Cover(7, List.of(0, 1, 2)))
        .hasMessageContaining("lacks the difference 3");
  }

  @ParameterizedTest
  @EnumSource(names = "BEST", mode = EnumSource.Mode.EXCLUDE)
  void aSearchStopsAtItsLimit(Algorithm algorithm) {
    assertThatThrownBy(() -> Quorums.find(Quorums.MOST_MEMBERS, algorithm, 1000))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("limit of 1000 attempts");
  }

  @ParameterizedTest
  @ValueSource(ints = {Integer.MIN_VALUE, 0, Quorums.MOST_MEMBERS + 1, Integer.MAX_VALUE})
  void aSizeOutOfRangeIsRefused(int n) {
    assertThatThrownBy(() -> best(n))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("from 1 to 100000");
  }

  private static int best(int n) {
    return Quorums.find(n, Algorithm.BEST).cover().size();
  }

  private static Set<Integer> rotated(List<Integer> base, int by, int n) {
    Set<Integer> quorum = new HashSet<>();
    base.forEach(member -> quorum.add((member + by) % n));
    return quorum;
  }
}
