package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.system.InTheLab.eventually;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.upgrade.Replacement;
import rioja.lab.LabPlan;
import rioja.launcher.api.Flash;
import rioja.packaging.Identity;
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
    eventually(() -> assertThat(lab.keys("/CNMS/")).hasSize(1));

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

  @Test
  void aBoardIsReplacedBeforeItsSpareIsFitted() throws IOException {
    up(Sites.USUAL);
    BoardName name = roles().standby();
    lab.kill(name.text());

    eventually(() -> rioja.ok("board replace --no-wait", name));
    becomeASpare(name);
    lab.start(name.text());

    eventually(() -> assertThat(roles().standby()).isEqualTo(name));
  }

  @Test
  void aSpareThatIsFirstOnAnEmptyEtcdStillWaitsToBeAskedFor() throws IOException {
    up(LabPlan.of("site.yaml", Sites.USUAL));
    BoardName partner = roles().primary();
    BoardName name = roles().standby();
    String revoked = serial(name);
    lab.kill(name.text());
    lab.kill(partner.text());
    lab.kill("etcd");
    Flash.DEVICE.delete(lab.home().resolve("lab/etcd/etcd0"));
    lab.start("etcd");
    becomeASpare(name);
    File file = lab.boardFile(name.text()).toFile();
    ObjectNode settings = (ObjectNode) Outcome.JSON.readTree(file);
    Identity.settings(settings, "rioja.updater").put("spare", true);
    Outcome.JSON.writeValue(file, settings);

    lab.start(name.text());
    eventually(() -> assertThat(lab.keys("/rioja/upgrade/boards/")).hasSize(1));
    lab.start(partner.text());
    eventually(() -> assertThat(alarms()).contains("spare-held " + name));
    eventually(() -> assertThat(roles().primary()).isEqualTo(partner));

    assertThat(rioja.json(Replacement.class, "board replace --timeout 4m", name).revoked())
        .containsExactly(revoked);
  }

  private void becomeASpare(BoardName name) throws IOException {
    Flash.DEVICE.delete(lab.files().data(name));
    Flash.DEVICE.delete(lab.files().credentials(name));
    lab.files().issue(Purpose.BOARD, name.text(), lab.files().credentials(name));
  }

  private String serial(BoardName board) {
    return Trust.serial(Credentials.in(lab.files().credentials(board)).identity().certificate());
  }
}
