package rioja.cli.install;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLException;
import rioja.client.Https;
import rioja.fabric.site.InvalidSiteException;
import rioja.fabric.site.Site;
import rioja.launcher.BadFileException;
import rioja.launcher.BoardFile;
import rioja.launcher.Settings;
import rioja.launcher.api.Flash;
import rioja.launcher.slots.Slot;
import rioja.launcher.slots.Slots;
import rioja.platform.Json;
import rioja.platform.tls.Credentials;
import rioja.site.SiteFiles;

/**
 * Checks what a board needs, whether or not it is running. It changes nothing.
 *
 * @param system the root under which the kernel shows {@code sys}
 */
record Doctor(Path boardFile, Path release, Path system, Instant now) {
  List<Finding> examine() throws IOException {
    Optional<Path> dangling = OwnBoard.linkToFiles(boardFile).filter(Files::notExists);
    if (dangling.isPresent()) {
      String remedy =
          "run fsck on the data partition, and mount it; see 'journalctl -u rioja-identity'";
      return List.of(Finding.bad("disk", dangling.get() + " leads nowhere", remedy));
    }
    BoardFile board;
    Settings settings;
    try {
      board = BoardFile.read(boardFile);
      settings = board.under(newest(board.data()), board.features()).settings();
    } catch (BadFileException e) {
      String remedy = "flash the board, or correct the file; only root and the board may read it";
      return List.of(Finding.bad("settings", String.valueOf(e.getMessage()), remedy));
    }
    List<Finding> findings = new ArrayList<>();
    findings.add(Finding.good("settings", boardFile + " has the features " + board.features()));
    if (settings.byPid().containsKey("rioja.mport.linux")) {
      String device = one(settings, "rioja.mport.linux", "device").orElse("/dev/rio_mport0");
      AdapterChecks adapter = new AdapterChecks(system, Path.of(device));
      findings.add(adapter.device(board.data()));
      adapter.idSize(site(board.data(), settings)).ifPresent(findings::add);
      findings.add(adapter.enumerator());
    }
    Optional<Credentials> credentials =
        new CertificateChecks(now, board.data())
            .examine(
                one(settings, "rioja.board", "credentials"),
                one(settings, "rioja.board", "name").orElseThrow(),
                findings);
    Https https = credentials.map(Https::toEtcd).orElse(Https.NONE);
    for (String member : all(settings, "rioja.store", "endpoints")) {
      findings.add(etcd(member, https));
    }
    findings.add(disk(board.data()));
    return findings;
  }

  /** An upgrade may have brought settings that this command's own release does not know. */
  private Path newest(Path data) {
    return new Slots(data, Flash.DEVICE).committed().map(Slot::directory).orElse(release);
  }

  private static Finding etcd(String member, Https https) {
    try {
      HttpURLConnection call = https.open(URI.create(member).resolve("/health"));
      call.setConnectTimeout(5000);
      call.setReadTimeout(10_000);
      return call.getResponseCode() == HttpURLConnection.HTTP_OK
          ? Finding.good("etcd", member + " is healthy")
          : Finding.bad(
              "etcd",
              member + " answers, but is not healthy",
              "start a majority of its members, and see 'etcdctl alarm list'");
    } catch (SSLException e) {
      return Finding.bad(
          "etcd",
          member + " fails TLS: " + e.getMessage(),
          "give it certificates of this site with its address in them, and check its clock");
    } catch (IOException | IllegalArgumentException e) {
      return Finding.bad(
          "etcd",
          member + " does not answer: " + e.getMessage(),
          "start that member, and check the cable and the address");
    }
  }

  private static Finding disk(Path data) throws IOException {
    if (!Files.isDirectory(data)) {
      return Finding.bad("disk", data + " does not exist", "mount the data partition there");
    }
    FileStore store = Files.getFileStore(data);
    if (store.isReadOnly()) {
      return Finding.bad("disk", data + " is read-only", "run fsck on it, and mount it again");
    }
    String found = "%s has %d MiB free".formatted(data, store.getUsableSpace() >> 20);
    return store.getUsableSpace() < Flash.LEAST_FREE_BYTES
        ? Finding.bad("disk", found, "delete what does not belong there")
        : Finding.good("disk", found);
  }

  /** The board's copy of the site in force, or else the one that it was flashed with. */
  private static Optional<Site> site(Path data, Settings settings) {
    Optional<String> flashed = one(settings, "rioja.records", "firstSite");
    try {
      Path copy = data.resolve("site.json");
      String text =
          Files.exists(copy)
              ? Json.newMapper().readTree(copy.toFile()).path("text").asText()
              : Files.readString(Path.of(flashed.orElse("")));
      return Optional.of(new SiteFiles().read("site", text));
    } catch (IOException | InvalidSiteException none) {
      return Optional.empty();
    }
  }

  private static Optional<String> one(Settings settings, String pid, String key) {
    return all(settings, pid, key).stream().filter(value -> !value.isEmpty()).findFirst();
  }

  private static List<String> all(Settings settings, String pid, String key) {
    Object value = settings.byPid().getOrDefault(pid, Map.of()).getOrDefault(key, new String[0]);
    return value instanceof String[] list ? List.of(list) : List.of(value.toString());
  }
}
