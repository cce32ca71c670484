package rioja.agency.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import rioja.agency.Library;
import rioja.grid.agent.Agent;
import rioja.grid.jobs.AgentInfo;
import rioja.grid.jobs.AgentName;

class BundlesTest {
  private static final AgentInfo AGENT = new AgentInfo(new AgentName("a"), "1", "0".repeat(64), 1);

  private final Bundle bundle = fake(Bundle.class, this::answer);
  private final Bundles bundles =
      new Bundles(fake(BundleContext.class, method -> bundle), agent -> new byte[0], () -> 0);
  private final List<Boolean> lockedWhileLoading = new ArrayList<>();

  /** The agency's own thread takes that lock in every round. */
  @Test
  void noCodeOfAnAgentRunsUnderTheLibrarysLock() {
    try (Library.Loan loan = bundles.borrow(AGENT)) {
      assertThatThrownBy(loan::agent).hasMessageContaining("the agent a cannot be loaded");
    }

    assertThat(lockedWhileLoading).containsExactly(false);
  }

  private Object answer(String method) {
    if (method.equals("getHeaders")) {
      return new Hashtable<>(Map.of(Agent.CLASS_HEADER, "NoAgent"));
    }
    lockedWhileLoading.add(Thread.holdsLock(bundles));
    return String.class;
  }

  private static <T> T fake(Class<T> type, Function<String, Object> answers) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> answers.apply(method.getName())));
  }
}
