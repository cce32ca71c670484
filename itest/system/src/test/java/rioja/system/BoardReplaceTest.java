package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.system.InTheLab.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.upgrade.Replacement;
import rioja.launcher.api.Flash;
import rioja.platform.BoardName;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;
import rioja.platform.tls.Trust;
import rioja.twin.Stats;

/** A controller dies in a region that was upgraded since the spare was flashed. */
@Tag("long")
class BoardReplaceTest extends Upgrading {
  @Test
  void theSpareCatchesUpBeforeItIsStandbyAndTheDeadBoardStaysOut() throws IOException {
    up(Sites.USUAL);
    rioja.ok("upgrade apply --in-place --soak 0s", release("1.0.0", successor(NMS)));
    BoardName name = roles().primary();
    String revoked = serial(name);
    assertThat(rioja.run("board replace", name).exits(1).err()).contains("alive and in service");
    rioja.run("board replace c0/ctl7").exits(2);
    rioja.run("board replace w7").exits(2);
    Stats before = lab.stats();

    lab.kill(name.text());
    eventually(() -> assertThat(roles().primary()).isNotNull().isNotEqualTo(name));
    Path shelf = Files.createDirectory(home.resolve("shelf"));
    Files.move(lab.files().data(name), shelf.resolve("data"));
    Files.move(lab.files().credentials(name), shelf.resolve("credentials"));
    lab.files().issue(Purpose.BOARD, name.text(), lab.files().credentials(name));
    lab.start(name.text());
    eventually(() -> assertThat(alarms()).contains("spare-held " + name));
    assertThat(roles().standby()).isNull();

    Replacement done = rioja.json(Replacement.class, "board replace --timeout 4m", name);

    assertThat(done.state()).isEqualTo(Replacement.State.IN_SERVICE);
    assertThat(done.revoked()).containsExactly(revoked);
    assertThat(upgradeStatus().report(name).orElseThrow().release().version()).isEqualTo("1.0.0");
    eventually(() -> assertThat(roles().standby()).isEqualTo(name));
    eventually(() -> assertThat(alarms()).isEmpty());
    rioja.ok("switchover");
    settle();
    assertThat(roles().primary()).isEqualTo(name);
    rioja.ok("switchover");

    lab.kill(name.text());
    Flash.DEVICE.delete(lab.files().data(name));
    Flash.DEVICE.delete(lab.files().credentials(name));
    Files.move(shelf.resolve("data"), lab.files().data(name));
    Files.move(shelf.resolve("credentials"), lab.files().credentials(name));
    lab.start(name.text());

    eventually(() -> assertThat(alarms()).contains("certificate-revoked " + name));
    eventually(() -> assertThat(roles().standby()).isNull());
    assertThat(lab.client().upgrades().bundles(List.of()).silent()).isNotEmpty();
    assertThat(lab.stats().since(before).routeChanges()).isZero();
  }

  private String serial(BoardName board) {
    return Trust.serial(Credentials.in(lab.files().credentials(board)).identity().certificate());
  }
}
