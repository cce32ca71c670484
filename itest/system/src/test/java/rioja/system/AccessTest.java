package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import rioja.cli.Table;
import rioja.client.Https;
import rioja.cluster.access.NewToken;
import rioja.cluster.access.UserRole;
import rioja.fabric.DeviceName;
import rioja.http.documents.User;
import rioja.lab.etcd.EtcdKeys;
import rioja.lab.host.LabException;
import rioja.lab.host.Loopback;
import rioja.lab.host.Patience;
import rioja.packaging.Authority;
import rioja.platform.BoardName;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;

/** Who gets in, to do what, and what is written down of it. */
class AccessTest extends InTheLab {
  private static final List<String> FOR_ADMINS =
      List.of(
          "/users",
          "/tokens",
          "/audit",
          "/backup",
          "/restore",
          "/releases",
          "/upgrade/",
          "/features",
          "/federation/card",
          "/federation/expect",
          "/federation/members",
          "/federation/go-alone");

  @AfterEach
  void removeTheUsers() {
    lab.start("etcd");
    eventually(
        () ->
            Stream.of(rioja.json(User[].class, "user list"))
                .forEach(user -> rioja.ok("user remove", user.name())));
  }

  /**
   * An unknown parameter is noticed after the role, so an operation that is allowed still changes
   * nothing.
   */
  @Test
  void everyOperationNeedsATokenAndItsRole() throws Exception {
    Rest rest = new Rest(url(standby), lab.context().login());
    Map<UserRole, String> tokens = new EnumMap<>(UserRole.class);
    Stream.of(UserRole.values())
        .forEach(role -> tokens.put(role, addUser("a-" + Table.show(role), role).token()));
    assertThat(rest.operations()).hasSizeGreaterThan(60);

    for (String operation : rest.operations().keySet()) {
      String line = operation.replaceAll("\\{\\w+}", "x") + "?unknown";
      HttpResponse<String> anonymous = rest.send(rest.anonymous(line, BodyPublishers.noBody()));
      rest.problem(anonymous, 401, "unauthorized");
      assertThat(anonymous.headers().firstValue("WWW-Authenticate")).hasValue("Bearer");
      rest.problem(send(rest, line, "stale"), 401, "unauthorized");
      for (UserRole role : UserRole.values()) {
        boolean allowed = role.includes(leastRole(operation));
        rest.problem(
            send(rest, line, tokens.get(role)),
            allowed ? 400 : 403,
            allowed ? "bad-input" : "forbidden");
      }
    }
  }

  @Test
  void aChangeIsAuditedATokenIsRevokedEverywhereAndNoSecretIsWrittenDown() throws Exception {
    NewToken olga = addUser("olga", UserRole.OPERATOR);
    Cli remote = Cli.in(folder);
    Path token = Files.writeString(folder.resolve("token"), "\uFEFF" + olga.token() + "\r\n");
    Path ca = lab.files().authority().resolve(Credentials.AUTHORITIES);
    assertThat(remote.ok("login --name plant", url(standby), "--ca", ca, "--token-file", token))
        .contains("olga (operator)");
    assertThat(remote.ok("context list")).containsPattern("plant +\\*");

    remote.ok("port disable c0/sw0:5");
    remote.run("port disable c0/sw9:5").exits(2);
    assertThat(remote.run("user list").exits(1).err()).contains("needs the role admin");
    rioja.run("token revoke", olga.token()).exits(2);
    Rest rest = new Rest(url(primary), lab.context().login());
    rest.assertFits(rest.send(rest.request("PUT /users/olga?role=viewer")).body(), "User");
    eventually(
        () ->
            assertThat(remote.run("port enable c0/sw0:5").exits(1).err())
                .contains("olga is viewer"));
    rioja.ok("token revoke", olga.id());

    for (String board : SharedLab.CONTROLLERS) {
      Rest each = new Rest(url(board), lab.context().login());
      await()
          .atMost(Patience.LIMIT)
          .until(() -> send(each, "GET /status", olga.token()).statusCode() == 401);
    }
    eventually(
        () ->
            assertThat(rioja.ok("audit"))
                .containsPattern("olga .* POST /chassis/c0/ports/disable\\?port=c0/sw0:5 +done")
                .containsPattern("olga .*sw9:5 +404")
                .containsPattern("root .* DELETE /tokens/" + olga.id() + " +done"));
    List<String> written = new ArrayList<>(List.of(lab.keys("").toString(), rioja.ok("backup")));
    try (Stream<Path> files = Files.walk(lab.home().resolve("lab/boards"))) {
      files
          .filter(file -> file.toString().matches(".*\\.(log|json)"))
          .forEach(file -> written.add(contentOf(file.toFile())));
    }
    assertThat(written)
        .noneMatch(
            text ->
                text.contains(olga.token())
                    || text.contains(lab.context().login().token())
                    || text.contains("PRIVATE KEY"));
  }

  @Test
  void aBackupHoldsTheUsersButRevivesNoneInARegionThatHadSome() throws IOException {
    NewToken ann = addUser("ann", UserRole.VIEWER);
    eventually(() -> assertThat(rioja.ok("backup")).contains(NewToken.hash(ann.token())));
    Path backup = Files.writeString(folder.resolve("backup.json"), rioja.ok("backup"));
    rioja.ok("user remove ann");

    rioja.ok("restore", backup);

    assertThat(lab.keys("/rioja/users").toString()).contains("lineage").doesNotContain(ann.id());
  }

  @Test
  void strangersAreKeptFromEtcdAndABoardOfAnotherSiteIsSentNoToken() throws IOException {
    Authority other = Authority.in(folder.resolve("other")).init();
    other.issue(
        Purpose.CLIENT,
        new BoardName("tool"),
        List.of(),
        Duration.ofDays(1),
        folder.resolve("tool"));
    Files.writeString(
        folder.resolve("tool").resolve(Credentials.AUTHORITIES),
        lab.context().login().ca(),
        StandardOpenOption.APPEND);
    URI etcd = URI.create(lab.process("etcd0").url());

    assertThatThrownBy(
            () -> EtcdKeys.list(etcd, Https.toEtcd(Credentials.in(folder.resolve("tool"))), ""))
        .isInstanceOf(LabException.class);
    assertThat(rioja.run("status --ca", other.trustFile()).exits(1).err())
        .contains("was sent nothing");
    assertThat(Loopback.probe(URI.create(url(primary)).getPort(), "/api/v1/status")).isEmpty();
  }

  @Test
  @Tag("long")
  void withoutEtcdUsersStillGetInAndTheirChangesAreAuditedLater() throws IOException {
    Path token =
        Files.writeString(folder.resolve("token"), addUser("otto", UserRole.OPERATOR).token());
    Path copy = lab.files().data(new DeviceName(standby)).resolve("users.json");
    eventually(() -> assertThat(copy).content().contains("sha256"));
    lab.kill("etcd");
    lab.kill(standby);
    lab.start(standby);

    eventually(
        () ->
            assertThat(rioja.ok("whoami --api", url(standby), "--token-file", token))
                .contains("otto"));
    eventually(() -> rioja.ok("switchover --token-file", token));
    SharedLab.CONTROLLERS.forEach(lab::kill);
    lab.start("etcd");
    SharedLab.CONTROLLERS.forEach(lab::start);

    eventually(() -> assertThat(rioja.ok("audit")).containsPattern("otto .*/switchover +done"));
  }

  private static UserRole leastRole(String operation) {
    if (operation.matches("\\w+ /(agen|replacement).*")) {
      return operation.startsWith("GET") ? UserRole.VIEWER : UserRole.ADMIN;
    }
    if (FOR_ADMINS.stream().anyMatch(path -> operation.contains(" " + path))) {
      return UserRole.ADMIN;
    }
    return operation.matches("GET .*|POST /jobs.*|.*/(settle|impact)")
        ? UserRole.VIEWER
        : UserRole.OPERATOR;
  }

  private NewToken addUser(String name, UserRole role) {
    return rioja.json(NewToken.class, "user add " + name + " --role " + role);
  }

  private static HttpResponse<String> send(Rest rest, String line, String token) throws Exception {
    return rest.send(
        rest.anonymous(line, BodyPublishers.noBody()).header("Authorization", "Bearer " + token));
  }
}
