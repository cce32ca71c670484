package rioja.updater;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rioja.cluster.store.Blob;
import rioja.cluster.upgrade.Upgrades;
import rioja.launcher.api.Flash;
import rioja.launcher.api.ReleaseManifest;
import rioja.packaging.Archives;
import rioja.packaging.Authority;
import rioja.platform.BoardName;
import rioja.platform.tls.Credentials;
import rioja.platform.tls.KeyChain;
import rioja.platform.tls.Purpose;

class DepotTest {
  private static final String BUNDLE = "lib/new.jar";

  @TempDir private Path home;
  private Authority site;
  private KeyChain signer;
  private Depot depot;

  @BeforeEach
  void startEmpty() throws IOException {
    site = Authority.in(home.resolve("pki")).init();
    signer = issue(site, Purpose.RELEASE);
    issue(site, Purpose.BOARD);
    for (var file : entries("1.0.0", "old").entrySet()) {
      Flash.DEVICE.write(home.resolve("factory").resolve(file.getKey()), file.getValue());
    }
    depot = depot("depot");
  }

  @Test
  void aReleaseIsKeptWithOnlyItsNewFilesAndAnotherBoardFetchesOnlyThose() throws IOException {
    String digest = store(signed(entries("2.0.0", "new"))).id();
    List<String> fetched = new ArrayList<>();

    Path copy =
        depot("other")
            .fetch(
                digest,
                path -> {
                  fetched.add(path);
                  return Files.newInputStream(depot.file(digest, path));
                });

    assertThat(fetched).containsExactly(Seal.FILE, BUNDLE);
    assertThat(copy.resolve(BUNDLE)).hasContent("new");
    assertThat(copy.resolve("features/base.json")).isSymbolicLink().hasContent("{}");
    assertThatThrownBy(() -> depot.file(digest, "../../pki/root-token"))
        .isInstanceOf(NoSuchFileException.class);
  }

  @Test
  void aBoardThatPassesOnAnAlteredFileIsNotBelieved() throws IOException {
    String digest = store(signed(entries("2.0.0", "new"))).id();
    Files.writeString(depot.file(digest, BUNDLE), "evil");

    assertThatThrownBy(
            () ->
                depot("other")
                    .fetch(digest, path -> Files.newInputStream(depot.file(digest, path))))
        .hasMessageContaining("was altered");
    assertThat(depot("other").find(digest)).isEmpty();
    assertThat(depot.find(digest)).isEmpty();
  }

  @Test
  void whatASignerOfThisSiteDidNotSignIsRefusedWithTheCause() throws IOException {
    Map<String, byte[]> good = entries("2.0.0", "new");
    Path archive = home.resolve("archive");

    assertRefused(Archives.write(good, archive), "it is not signed");
    assertRefused(
        Archives.sign(
            good, issue(Authority.in(home.resolve("foreign")).init(), Purpose.RELEASE), archive),
        "not from this site's CA");
    assertRefused(
        Archives.sign(good, Credentials.in(home.resolve("board")).identity(), archive),
        "pki issue release");
    assertRefused(altered(files -> files.put(BUNDLE, bytes("evil"))), BUNDLE + " was altered");
    assertRefused(
        altered(files -> files.put("features/base.json", bytes("evil"))),
        "features/base.json was altered");
    Map<String, byte[]> evil = entries("2.0.0", "evil");
    assertRefused(altered(files -> files.putAll(evil)), "it was altered after it was signed");
    assertRefused(altered(files -> files.remove(BUNDLE)), "it lacks [" + BUNDLE);
    assertRefused(
        altered(files -> files.put("lib/more.jar", bytes(""))), "its manifest does not name");
    assertRefused(altered(files -> files.remove(ReleaseManifest.FILE)), "it has no release.json");
    byte[] whole = Files.readAllBytes(signed(good));
    for (int length : List.of(0, whole.length / 2, whole.length - 1)) {
      assertRefused(Files.write(archive, Arrays.copyOf(whole, length)), "it is truncated");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../escaped.jar", "/escaped.jar", "lib/../../escaped.jar", "lib/..", "mark.json"})
  void aPathThatLeavesTheSlotIsRefusedEvenIfItIsSigned(String path) throws IOException {
    Map<String, byte[]> files = entries("2.0.0", "new");
    files.put(path, files.remove(BUNDLE));
    files.put(
        ReleaseManifest.FILE,
        bytes(new String(files.get(ReleaseManifest.FILE), UTF_8).replace(BUNDLE, path)));

    assertRefused(signed(files), "'" + path + "' is no place in a slot");
  }

  @Test
  void anArchivePastTheLimitIsRefusedPackedOrUnpacked() throws IOException {
    Path bomb = signed(entries("2.0.0", "new"));
    try (FileSystem zip = FileSystems.newFileSystem(bomb)) {
      Files.delete(zip.getPath(BUNDLE));
      try (OutputStream out = Files.newOutputStream(zip.getPath(BUNDLE))) {
        for (int written = 0; written <= Upgrades.MAX_BYTES; written += 1 << 20) {
          out.write(new byte[1 << 20]);
        }
      }
    }
    assertRefused(bomb, "larger than the limit of 128 MiB");
    try (RandomAccessFile large = new RandomAccessFile(bomb.toFile(), "rw")) {
      large.setLength(Upgrades.MAX_BYTES + 1L);
    }
    assertRefused(bomb, "larger than the limit of 128 MiB");
  }

  @Test
  void pruningSparesTheLatestAndWhatARolloutNeeds() throws IOException {
    List<String> digests = new ArrayList<>();
    for (int n = 0; n < 6; n++) {
      digests.add(store(signed(entries("2.0." + n, "new" + n))).id());
      if (n == 2) {
        // As after a boot with the clock far ahead.
        Files.setLastModifiedTime(
            depot.find(digests.get(n)).orElseThrow(),
            FileTime.from(Instant.parse("2037-01-01T00:00:00Z")));
      }
    }

    depot.prune(Set.of(digests.get(0)));

    assertThat(digests)
        .map(digest -> depot.find(digest).isPresent())
        .containsExactly(true, false, false, true, true, true);
  }

  @Test
  void anIndexThatWouldFillTheHeapIsRefusedUnread() throws IOException {
    Map<String, byte[]> files = new HashMap<>();
    IntStream.range(0, 20).forEach(n -> files.put(n + "x".repeat(60_000), bytes("")));

    assertRefused(Archives.write(files, home.resolve("archive")), "its index is larger");
  }

  @Test
  void aReleaseThatWaitsIsNoLongerFoundOnceItsCaIsRetired() throws IOException {
    String digest = store(signed(entries("2.0.0", "new"))).id();
    issue(site.rotate().finishRotation(), Purpose.BOARD);

    assertThat(depot.find(digest)).isEmpty();
  }

  private void assertRefused(Path archive, String cause) {
    assertThatThrownBy(() -> store(archive))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(cause);
    assertThat(home.resolve("depot").toFile().list()).isSubsetOf("draft");
  }

  private ReleaseManifest store(Path archive) throws IOException {
    try (InputStream content = Files.newInputStream(archive)) {
      return depot.store(content);
    }
  }

  private Path altered(Consumer<Map<String, byte[]>> change) throws IOException {
    Path archive = signed(entries("2.0.0", "new"));
    Map<String, byte[]> files = Archives.read(archive);
    change.accept(files);
    return Archives.write(files, archive);
  }

  private Path signed(Map<String, byte[]> files) throws IOException {
    return Archives.sign(files, signer, home.resolve("archive"));
  }

  private static Map<String, byte[]> entries(String version, String code) throws IOException {
    Map<String, byte[]> files =
        new TreeMap<>(Map.of(BUNDLE, bytes(code), "features/base.json", bytes("{}")));
    Map<String, String> digests = new HashMap<>();
    files.forEach((path, content) -> digests.put(path, Blob.digest(content)));
    files.put(
        ReleaseManifest.FILE,
        new ReleaseManifest(1, version, List.of("base"), List.of(), List.of(), digests).json());
    return files;
  }

  private KeyChain issue(Authority by, Purpose purpose) {
    return by.issue(
        purpose,
        new BoardName("x"),
        List.of(),
        Duration.ofDays(1),
        home.resolve(purpose.toString()));
  }

  private Depot depot(String name) {
    return new Depot(
        home.resolve(name),
        home.resolve("factory"),
        List.of(),
        Credentials.in(home.resolve("board"))::trust);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
