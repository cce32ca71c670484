package rioja.lab.hub;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import rioja.client.Context;
import rioja.client.Login;
import rioja.fabric.DeviceName;
import rioja.lab.host.Directories;
import rioja.lab.host.Loopback;
import rioja.packaging.Authority;
import rioja.platform.BoardName;
import rioja.platform.Json;
import rioja.platform.RefusedException;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.Purpose;

/** Where a lab keeps what, under its home. */
public record LabFiles(Path home) {
  private static final ObjectMapper JSON = Json.newMapper();
  private static final int FORMAT = 1;

  /** Marks the directory as a lab's own, and so as one that may be deleted. */
  private static final String MARK = "made-by-rioja-lab";

  private record Versioned<T>(int format, T content) {}

  /** Held by whoever is bringing the lab up. */
  public Path lock() {
    return home.resolve("lab.lock");
  }

  public Path plan() {
    return root().resolve("plan.json");
  }

  /** The identity of the twin's process. */
  public Path hub() {
    return root().resolve("hub.json");
  }

  /** The port on which the twin's process takes orders. It appears once all is started. */
  public Path door() {
    return root().resolve("door.json");
  }

  public Path hubLog() {
    return root().resolve("twin.log");
  }

  /** The root token. */
  public Path tokenFile() {
    return authority().resolve(Authority.ROOT_TOKEN);
  }

  public Login login() throws IOException {
    return new Login(token(), Files.readString(authority().resolve(Credentials.AUTHORITIES)));
  }

  /** The lab's own CA. */
  public Path authority() {
    return root().resolve("pki");
  }

  /** Credentials that sign releases. */
  public Path signer() {
    return root().resolve("signer");
  }

  /** Credentials that etcd accepts from a tool. */
  public Path client() {
    return root().resolve("client");
  }

  public Path credentials(DeviceName controller) {
    return credentials(new BoardName(controller.text()));
  }

  public Path credentials(BoardName board) {
    return board(board).resolve("credentials");
  }

  public Path data(DeviceName controller) {
    return data(new BoardName(controller.text()));
  }

  public Path data(BoardName board) {
    return board(board).resolve("data");
  }

  /** What a worker's agents may use. */
  public Path agencyData(BoardName worker) {
    return board(worker).resolve("files");
  }

  /** Where the signed copy of an agent goes. */
  public Path signedAgent(Path agent) throws IOException {
    return Files.createDirectories(root().resolve("agents")).resolve(agent.getFileName());
  }

  /** For files that are to go when the next lab comes. */
  public Path scratch() throws IOException {
    return Files.createDirectories(root().resolve("scratch"));
  }

  Path etcd() {
    return root().resolve("etcd");
  }

  /** For etcd's members. */
  public Path etcdCredentials() {
    return etcd().resolve("credentials");
  }

  public Path boardFile(DeviceName controller) {
    return boardFile(new BoardName(controller.text()));
  }

  Path boardFile(BoardName board) {
    return board(board).resolve("board.json");
  }

  Path board(BoardName board) {
    return root().resolve("boards").resolve(board.text());
  }

  public String token() throws IOException {
    return Files.readString(tokenFile()).strip();
  }

  /** Replaces an earlier lab's files by a fresh CA, but nothing that is not a lab's. */
  public void reset(List<DeviceName> controllers) throws IOException {
    removeContext();
    if (heldALab()) {
      Directories.delete(root());
    }
    for (Path foreign : List.of(root(), Context.labFile(home))) {
      if (Files.exists(foreign)) {
        throw new RefusedException(
            RefusedException.Reason.CONFLICT,
            foreign + " is not a lab's; move it, or set RIOJA_HOME to another folder");
      }
    }

    Files.createDirectory(
        root(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    Files.createFile(root().resolve(MARK));
    Authority.in(authority()).init();
    issue(Purpose.RELEASE, "lab", signer());
    issue(Purpose.CLIENT, "lab", client());
    issue(Purpose.ETCD, "etcd", etcdCredentials());
    controllers.forEach(name -> issue(Purpose.BOARD, name.text(), credentials(name)));
  }

  /** Writes credentials that hold on loopback. */
  public Path issue(Purpose purpose, String name, Path out) {
    Authority.in(authority())
        .issue(
            purpose,
            new BoardName(name),
            List.of(Loopback.HOST, "localhost"),
            Duration.ofDays(365),
            out);
    return out;
  }

  /** Removes the client's context, if it is the one that leads to this lab. */
  public void removeContext() throws IOException {
    Path context = Context.labFile(home);
    if (Files.exists(context)
        && Files.exists(tokenFile())
        && Files.readString(context).contains(token())) {
      Files.deleteIfExists(context);
    }
  }

  /** Writes a file in one step, so that a reader finds all of it or none. */
  public void write(Path file, Object content) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".tmp");
    JSON.writeValue(draft.toFile(), new Versioned<>(FORMAT, content));
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  public <T> T read(Path file, Class<T> type) throws IOException {
    Versioned<T> stored =
        JSON.readValue(
            file.toFile(), JSON.getTypeFactory().constructParametricType(Versioned.class, type));
    if (stored.format() != FORMAT) {
      throw new IOException(file + " is not of format " + FORMAT);
    }
    return stored.content();
  }

  private boolean heldALab() {
    return Files.exists(root().resolve(MARK));
  }

  private Path root() {
    return home.resolve("lab");
  }
}
