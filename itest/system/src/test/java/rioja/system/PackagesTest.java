package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code ./rioja package} makes of the last commit, in a clone of it. */
@Tag("long")
class PackagesTest {
  @TempDir private static Path scratch;

  @BeforeAll
  static void packageAClone() throws Exception {
    shell(
        "git clone -q file://%s clone; cd clone; ./rioja package --out ../dist"
            .formatted(Path.of("../..").toRealPath()));
  }

  @Test
  void anotherCloneGivesTheSameBytes() throws Exception {
    shell("git clone -q clone elsewhere; cd elsewhere; umask 077; TZ=Asia/Tokyo ./rioja package");

    assertThat(shell("cd dist; sha256sum --check SHA256SUMS").lines()).hasSize(5);
    assertThat(scratch.resolve("elsewhere/dist/SHA256SUMS"))
        .hasSameTextualContentAs(scratch.resolve("dist/SHA256SUMS"));
  }

  @Test
  void theBillNamesEmbeddedLibrariesAndTheRuntimeButNoTestTool() throws Exception {
    JsonNode bill = Outcome.JSON.readTree(shell("unsquashfs -cat dist/*.img sbom.json"));

    assertThat(bill.path("bomFormat").asText()).isEqualTo("CycloneDX");
    assertThat(bill.path("components").findValuesAsText("name"))
        .contains("rioja.nms", "org.apache.felix.framework", "netty-handler", "openjdk")
        .doesNotContain("junit-jupiter");
  }

  @Test
  void theTarballRunsTheDemoAndCompletesCommands() throws Exception {
    shell("mkdir 'un packed'; tar -xzf dist/*.tar.gz -C 'un packed' --strip-components=1");

    shell("cd 'un packed'; bin/rioja demo");
    String complete =
        "source 'un packed'/share/bash-completion/completions/rioja; COMP_LINE='rioja upgrade ap';"
            + " COMP_WORDS=($COMP_LINE); COMP_CWORD=2; _complete_rioja; echo ${COMPREPLY[@]}";
    assertThat(shell("set +e; " + complete)).isEqualToIgnoringNewLines("apply");
  }

  @Test
  void theCloneRunsTheDemoAndCanKeepItsLab() throws Exception {
    assertThat(shell("cd clone; trap './rioja lab down' EXIT; ./rioja demo --keep; ./rioja wait"))
        .containsPattern("The console is at https://\\S+/console/");
  }

  @Test
  void theImagesCommandNeedsNoOtherJava() throws Exception {
    shell("unsquashfs -q -d image dist/*.img");

    assertThat(shell("JAVA_HOME=/nowhere image/bin/rioja plan image/examples/small.yaml"))
        .contains("c0/s3/ep0");
  }

  @Test
  void flashRefusesWhatWouldLoseDataOrNotBoot() throws Exception {
    shell("clone/rioja site init --dir pki; truncate -s 1M small; truncate -s 128M card");
    String flash = "clone/rioja flash --pki pki --site clone/docs/examples/two-boards.yaml ";
    String ctl1 = flash + "--board c0/ctl1 ";

    assertThat(run(ctl1 + "dist/*.img small -y").exits(2).err()).contains("too small");
    assertThat(run(ctl1 + "dist/*.deb card -y").exits(2).err()).contains("is not an image");
    assertThat(run(ctl1 + "dist/*.img card -y --set rioja.nms.sweep=1").exits(2).err())
        .contains("'settings/rioja.nms/sweep' is unknown");
    assertThat(run(flash + "--board c0/ctl7 dist/*.img card -y").exits(2).err())
        .contains("no controller c0/ctl7");
    assertThat(run(flash + "--board c0/ctl0 dist/*.img card -y").exits(2).err())
        .contains("--with-etcd");
    assertThat(run(ctl1 + "dist/*.img card -y --join-etcd").exits(2).err())
        .contains("several members");
    assertThat(run("echo n | " + ctl1 + "dist/*.img card").exits(1).err()).contains("Overwrite");
    shell("cmp -n 128M card /dev/zero");

    shell("echo y | " + ctl1 + "dist/*.img card");
    assertThat(shell("unsquashfs -cat card identity.tar.gz | tar -xzOf - ./board.json"))
        .contains("c0/ctl1", "10.0.0.11:7400");
    assertThat(run(ctl1 + "card copy").exits(2).err()).contains("flashed already");
    shell("unsquashfs -q -d flashed card");
    shell(
        "flashed/bin/rioja package --only tarball --out again --jdk "
            + System.getProperty("java.home"));
    assertThat(shell("tar -tzf again/*.tar.gz")).contains("VERSION").doesNotContain("identity.tar");

    shell(ctl1 + "dist/*.img spare --spare");
    assertThat(shell("unsquashfs -cat spare identity.tar.gz | tar -xzOf - ./board.json"))
        .contains("\"spare\"")
        .doesNotContain("firstSite");
  }

  @Test
  void theDebInstallsUpgradesAndPurgesInAFreshRoot() throws Exception {
    shell(
        """
        debootstrap --variant=minbase --include=default-jre-headless bookworm root
        cp dist/*.deb root/tmp/old.deb
        cp -R clone/.build/release later
        echo 9.0.0 >later/VERSION
        later/bin/rioja package --only deb --out later/dist
        cp later/dist/*.deb root/tmp/new.deb
        """);
    String listing = "find / -xdev -path '*rioja*'";

    inRoot("dpkg -i /tmp/old.deb; rioja validate /opt/rioja/examples/small.yaml");
    inRoot("mkdir /var/lib/rioja; touch /var/lib/rioja/term.json; dpkg -i /tmp/new.deb");
    assertThat(inRoot("cat /opt/rioja/VERSION; dpkg --verify rioja").strip()).isEqualTo("9.0.0");
    assertThat(inRoot(listing))
        .contains("term.json", "systemd/system/rioja.service", "completions/rioja");
    inRoot("id rioja");
    inRoot("dpkg --purge rioja");
    assertThat(inRoot(listing)).isEmpty();
  }

  private static String inRoot(String script) throws Exception {
    Files.writeString(scratch.resolve("root/tmp/script"), script);
    return shell(
        "unshare --mount --pid --fork --mount-proc=root/proc chroot root"
            + " env -i PATH=/usr/sbin:/usr/bin sh -e /tmp/script");
  }

  private static String shell(String script) throws Exception {
    return run(script).exits(0).out();
  }

  private static Outcome run(String script) throws Exception {
    Path err = Files.createTempFile(scratch, "command", ".err");
    ProcessBuilder shell =
        new ProcessBuilder("bash", "-ec", script)
            .directory(scratch.toFile())
            .redirectInput(new File("/dev/null"))
            .redirectError(err.toFile());
    shell.environment().keySet().removeIf(name -> name.startsWith("RIOJA_"));
    Outcome outcome = Cli.outcome(shell.start());
    return new Outcome(outcome.status(), outcome.out(), Files.readString(err));
  }
}
