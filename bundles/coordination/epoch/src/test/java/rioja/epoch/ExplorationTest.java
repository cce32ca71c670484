package rioja.epoch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.coordination.federation.Federation;
import rioja.coordination.provider.MutexProvider;
import rioja.epoch.Explorer.Bounds;
import rioja.mutex.quorum.QuorumProvider;
import rioja.mutex.token.TokenProvider;
import rioja.quorum.BestQuorums;

class ExplorationTest {
  private static final MutexProvider TOKEN = new TokenProvider();
  private static final MutexProvider QUORUM = new QuorumProvider(new BestQuorums());

  @Test
  void theTokenServesThreeRegionsInEveryInterleaving() {
    explore(TOKEN, new Bounds(3, 5, false, 0, 0));
  }

  @Test
  void theTokenSurvivesOvertakingALostRequestAndAnEarlyResend() {
    explore(TOKEN, new Bounds(3, 3, true, 1, 1));
  }

  @Test
  void quorumsServeThreeRegionsInEveryInterleaving() {
    explore(QUORUM, new Bounds(3, 3, false, 0, 0));
  }

  @Test
  @Tag("long")
  void bothHoldUnderWiderBounds() {
    explore(TOKEN, new Bounds(3, 4, true, 2, 2));
    explore(QUORUM, new Bounds(3, 4, false, 0, 0));
  }

  @Test
  void quorumsThatDoNotMeetAreCaught() {
    MutexProvider apart = new QuorumProvider(members -> List.of(0));
    assertThatThrownBy(() -> explore(apart, new Bounds(3, 2, false, 0, 0)))
        .hasMessageContaining("makes entry");
  }

  @Test
  void quorumsNeedTheOrderThatALinkKeeps() {
    assertThatThrownBy(() -> explore(QUORUM, new Bounds(3, 3, true, 0, 0)))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void theQuorumsOfEveryFederationAreThoseOfEarlierReleases() {
    List<List<Integer>> bases =
        IntStream.rangeClosed(1, Federation.MOST_MEMBERS)
            .mapToObj(new BestQuorums()::base)
            .toList();
    assertThat(bases.toString().hashCode())
        .as("regions on two releases must have quorums that meet")
        .isEqualTo(565044102);
  }

  private static void explore(MutexProvider provider, Bounds bounds) {
    int states = new Explorer(provider, bounds).explore();
    System.out.printf("%s, %s: %,d states%n", provider.name(), bounds, states);
    assertThat(states).isGreaterThan(1000);
  }
}
