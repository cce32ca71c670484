package rioja.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Two switches with two trunks between them. Endpoints 1 and 2 are on the left, 3 on the right. */
class TrafficTest {
  private static final String UPPER = "[\"c0/left:4\", \"c0/right:4\"]";
  private static final String LOWER = "[\"c0/left:5\", \"c0/right:5\"]";
  private static final String BOTH = UPPER + "," + LOWER;
  private static final String LEFT_BY_UPPER = "{\"routes\": [[1,1,1], [2,2,2], [3,3,4]]}";
  private static final String LEFT_BY_LOWER = "{\"routes\": [[1,1,1], [2,2,2], [3,3,5]]}";
  private static final String RIGHT_SPLIT = "{\"routes\": [[1,1,4], [2,2,5], [3,3,3]]}";
  private static final String RIGHT_BY_LOWER = "{\"routes\": [[1,2,5], [3,3,3]]}";

  private final Traffic before = Traffic.in(dump(BOTH, LEFT_BY_UPPER, RIGHT_SPLIT));

  @Test
  void loadCountsThePairsOnOneDirectionOfATrunk() {
    assertThat(before.maxLinkLoad()).isEqualTo(2);
  }

  @Test
  void anIngressPortsOwnTableOverridesTheCommonOne() {
    String left = LEFT_BY_UPPER + ", {\"ingress\": [2], \"routes\": [[1,1,1], [3,3,5]]}";
    Traffic spread = Traffic.in(dump(BOTH, left, RIGHT_SPLIT));

    assertThat(spread.maxLinkLoad()).isEqualTo(1);
    assertThat(before.intactPairsMoved(spread)).isEqualTo(1);
  }

  @Test
  void aPairThatLostALinkIsBrokenAndMayMove() {
    Traffic repaired = Traffic.in(dump(LOWER, LEFT_BY_LOWER, RIGHT_BY_LOWER));

    assertThat(before.brokenPairs(repaired)).isEqualTo(3);
    assertThat(before.intactPairsMoved(repaired)).isZero();
  }

  @Test
  void anIntactPairThatIsReroutedOrDroppedHasMoved() {
    String dropping = "{\"routes\": [[2,2,5], [3,3,3]]}";

    assertThat(before.intactPairsMoved(Traffic.in(dump(BOTH, LEFT_BY_LOWER, RIGHT_SPLIT))))
        .isEqualTo(2);
    assertThat(before.intactPairsMoved(Traffic.in(dump(BOTH, LEFT_BY_UPPER, dropping))))
        .isEqualTo(1);
  }

  @Test
  void endpointsAreJoinedOnlyIfAllAreThereAndEveryPathArrives() {
    String looping = "{\"routes\": [[1,2,5], [3,3,5]]}";
    String misdelivering = "{\"routes\": [[1,1,1], [2,2,2], [3,3,2]]}";

    assertThat(Traffic.joins(3, dump(BOTH, LEFT_BY_UPPER, RIGHT_SPLIT))).isTrue();
    assertThat(Traffic.joins(4, dump(BOTH, LEFT_BY_UPPER, RIGHT_SPLIT))).isFalse();
    assertThat(Traffic.joins(3, dump(LOWER, LEFT_BY_UPPER, RIGHT_SPLIT))).isFalse();
    assertThat(Traffic.joins(3, dump(BOTH, LEFT_BY_UPPER, looping))).isFalse();
    assertThat(Traffic.joins(3, dump(BOTH, misdelivering, RIGHT_SPLIT))).isFalse();
  }

  private static String dump(String trunks, String left, String right) {
    return """
        {"endpoints": [{"name": "c0/a", "id": 1}, {"name": "c0/b", "id": 2}, {"name": "c0/c", "id": 3}],
         "links": [["c0/a:0", "c0/left:1"], ["c0/b:0", "c0/left:2"], ["c0/c:0", "c0/right:3"], %s],
         "tables": {"c0/left": [%s], "c0/right": [%s]}}"""
        .formatted(trunks, left, right);
  }
}
