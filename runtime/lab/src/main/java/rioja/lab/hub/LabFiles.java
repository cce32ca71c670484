package rioja.lab.hub;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import rioja.client.Context;
import rioja.fabric.DeviceName;
import rioja.lab.host.Directories;
import rioja.platform.Json;
import rioja.platform.RefusedException;

/** Where a lab keeps what, under its home. */
public record LabFiles(Path home) {
  private static final ObjectMapper JSON = Json.newMapper();
  private static final int FORMAT = 1;
  private static final int TOKEN_BYTES = 24;

  /** Marks the directory as a lab's own, and so as one that may be deleted. */
  private static final String TOKEN_PREFIX = "rioja-lab-";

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

  public Path tokenFile() {
    return root().resolve("token");
  }

  Path etcd() {
    return root().resolve("etcd");
  }

  public Path boardFile(DeviceName controller) {
    return board(controller).resolve("board.json");
  }

  Path board(DeviceName controller) {
    return root().resolve("boards").resolve(controller.text());
  }

  public String token() throws IOException {
    return Files.readString(tokenFile()).strip();
  }

  /** Replaces an earlier lab's files by a fresh token, but nothing that is not a lab's. */
  public void reset() throws IOException {
    removeContext();
    if (heldALab()) {
      Directories.delete(root());
    }
    for (Path foreign : List.of(root(), Context.file(home))) {
      if (Files.exists(foreign)) {
        throw new RefusedException(
            RefusedException.Reason.CONFLICT,
            foreign + " is not a lab's; move it, or set RIOJA_HOME to another folder");
      }
    }
    byte[] secret = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(secret);
    Files.createDirectory(
        root(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    Files.writeString(tokenFile(), TOKEN_PREFIX + HexFormat.of().formatHex(secret) + "\n");
  }

  /** Removes the client's context, if it is the one that leads to this lab. */
  public void removeContext() throws IOException {
    Path context = Context.file(home);
    if (Files.exists(context) && heldALab() && Files.readString(context).contains(token())) {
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

  private boolean heldALab() throws IOException {
    return Files.exists(tokenFile()) && token().startsWith(TOKEN_PREFIX);
  }

  private Path root() {
    return home.resolve("lab");
  }
}
