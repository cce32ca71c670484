package rioja.simulation.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NetworkJudgeTest {
  private static final String DUMP =
      """
      {"endpoints": [{"name": "a", "id": 1}, {"name": "b", "id": 2},
                     {"name": "c", "id": 3}, {"name": "d", "id": 4}],
       "links": [["a:0", "x:0"], ["b:0", "x:1"], ["c:0", "y:0"], ["d:0", "y:1"], ["x:2", "y:2"]],
       "tables": {"x": [{"routes": [[1, 1, 0], [2, 2, 1], [3, 4, 2]]}],
                  "y": [{"routes": [[1, 2, 2], [3, 3, 0], [4, 4, 1]]}%s]}}
      """;

  @Test
  void aLinkCarriesTheBandwidthOnceForEachSenderOrReceiverWhicheverAreFewer() {
    NetworkJudge judge = judge("");

    assertThat(judge.faults(List.of(network("a b c", 10, false)))).isEmpty();
    assertThat(judge.faults(List.of(network("a b c d", 5, false)))).isEmpty();
    assertThat(judge.overbooked(List.of(network("a b c d", 6, false)))).hasSize(2);
    assertThat(judge.overbooked(List.of(network("a c", 6, false), network("b d", 5, false))))
        .hasSize(2);
  }

  @Test
  void anIngressPortsOwnTableDecides() {
    NetworkJudge judge = judge(", {\"ingress\": [0], \"routes\": []}");

    assertThat(judge.disconnected(List.of(network("a c", 1, false))))
        .containsExactly("in n, c does not reach a");
    assertThat(judge.unjoined(List.of(), (from, to) -> true)).hasSize(3);
    assertThat(judge.leaks(List.of(network("c d", 1, true))))
        .hasSize(6)
        .noneMatch(leak -> leak.startsWith("c "));
  }

  @Test
  void aLoopIsACycle() {
    assertThat(judge(", {\"ingress\": [2], \"routes\": [[3, 4, 2]]}").cycles()).hasSize(1);
  }

  private static NetworkJudge judge(String moreTables) {
    return NetworkJudge.of(DUMP.formatted(moreTables), port -> 10);
  }

  private static NetworkJudge.Network network(
      String members, long bitsPerSecond, boolean isolated) {
    return new NetworkJudge.Network(
        "n", List.of(members.split(" ")), bitsPerSecond, isolated, true);
  }
}
