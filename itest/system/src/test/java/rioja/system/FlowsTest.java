package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The tests' own judge must be able to fail. */
class FlowsTest {
  /** Three switches in a ring. Port 0 has an endpoint, 1 leads clockwise and 2 back. */
  private static final String RING =
      """
      {"endpoints": [{"name": "c0/a", "id": 0}, {"name": "c0/b", "id": 1}, {"name": "c0/c", "id": 2}],
       "links": [["c0/x:0", "c0/a:0"], ["c0/y:0", "c0/b:0"], ["c0/z:0", "c0/c:0"],
                 ["c0/x:1", "c0/y:2"], ["c0/y:1", "c0/z:2"], ["c0/z:1", "c0/x:2"]],
       "tables": {"c0/x": [%s{"routes": [[0, 0, 0], [1, 2, 1]]}],
                  "c0/y": [{"routes": [[0, 0, 1], [1, 1, 0], [2, 2, 1]]}],
                  "c0/z": [{"routes": [[0, 1, 1], [2, 2, 0]]}]}}
      """;

  @Test
  void aRingThatAlwaysTurnsClockwiseCanDeadlock() throws IOException {
    Flows flows = flows("");
    assertThat(flows.lost()).isZero();
    assertThat(flows.deadlocked()).contains("c0/x:2", "c0/y:2", "c0/z:2");
  }

  @Test
  void aTableOfOneIngressPortOverridesTheCommonOne() throws IOException {
    Flows flows = flows("{\"ingress\": [2], \"routes\": [[0, 0, 0]]}, ");
    assertThat(flows.deadlocked()).isEmpty();
    assertThat(flows.lost()).isOne();
    assertThat(flows.joins("c0/c", "c0/b")).isFalse();
  }

  private static Flows flows(String firstTable) throws IOException {
    return new Flows(new Dump(Outcome.JSON.readTree(RING.formatted(firstTable))));
  }
}
