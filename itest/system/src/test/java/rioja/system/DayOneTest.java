package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static rioja.system.InTheLab.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cluster.records.RaisedAlarm;
import rioja.fabric.nms.DeviceState;
import rioja.fabric.nms.NodeView;
import rioja.lab.Lab;
import rioja.lab.LabPlan;
import rioja.lab.Release;
import rioja.packaging.Authority;

/** From two blank controllers to a managed chassis, with no site file written by hand. */
@Tag("long")
class DayOneTest extends InARegion {
  @Test
  void aTemplateIsCapturedWithoutEtcdAndBringsTheChassisUp() throws IOException {
    lab = Lab.blank(home, LabPlan.of(Release.locate().example("small")));
    rioja = Cli.in(home);
    assertThat(lab.stats().maintenance()).isZero();
    lab.kill("etcd");
    Cli admin = firstAdmin();
    Path site = home.resolve("site.yaml");

    assertThat(admin.ok("login", lab.process("c0/ctl1").url())).contains("root (admin)");
    assertThat(admin.ok("template capture --number 5", site))
        .contains("Switches: 1, controllers: 2, other endpoints: 4");

    assertThat(rioja.json(JsonNode.class, "lab dump").get("endpoints")).isEmpty();
    assertThat(admin.run("template capture", site).exits(2).err()).contains("exists");
    admin.run("template capture --bridge c0/sw7:1").exits(2);

    lab.start("etcd");
    eventually(() -> admin.ok("apply", site));
    eventually(
        () -> {
          admin.ok("wait --timeout 1m");
          assertThat(status().chassis().get(0).standby()).isNotNull();
          assertThat(admin.items(RaisedAlarm.class, "alarms")).isEmpty();
        });
    assertThat(admin.items(NodeView.class, "nodes"))
        .hasSize(6)
        .allMatch(node -> node.state() == DeviceState.ONLINE && node.id().domain() == 5);
    assertThat(rioja.json(JsonNode.class, "lab dump").get("endpoints")).hasSize(6);
    assertThat(admin.run("template capture").exits(1).err()).contains("has a template already");
  }

  /** A home whose CA, as if from 'site init', is the lab's. */
  private Cli firstAdmin() throws IOException {
    Path desk = Files.createDirectory(home.resolve("desk"));
    Files.createSymbolicLink(Authority.directoryIn(desk), lab.files().authority());
    return Cli.in(desk);
  }
}
