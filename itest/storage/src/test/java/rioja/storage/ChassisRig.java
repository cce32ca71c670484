package rioja.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.BeforeEach;
import rioja.platform.RefusedException;
import rioja.store.StoreSettings;

/** The two controllers of chassis c0, on one etcd. Neither has a role yet. */
abstract class ChassisRig extends Rig {
  Controller ctl0;
  Controller ctl1;

  @BeforeEach
  void bootBoth() {
    startEtcd(1);
    ctl0 = reached(boot("c0/ctl0"));
    ctl1 = reached(boot("c0/ctl1"));
  }

  Controller boot(String name) {
    return own(
        new Controller(name, home.resolve(name), new StoreSettings(endpoints(name), "", "")));
  }

  static Controller reached(Controller board) {
    eventually(() -> assertThat(board.records.health().reachable()).isTrue());
    return board;
  }

  static void awaitUnreachable(Controller board) {
    eventually(() -> assertThat(board.alarms()).contains(board.name + " etcd-unreachable"));
  }

  static void assertRefused(RefusedException.Reason reason, String why, Runnable request) {
    assertThatThrownBy(request::run)
        .hasMessageContaining(why)
        .isInstanceOfSatisfying(
            RefusedException.class, refusal -> assertThat(refusal.reason()).isEqualTo(reason));
  }
}
